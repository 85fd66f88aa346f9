/* What the sample and complexity commands share. */
#pragma once

#include "analyses/sampling/patience.h"
#include "cli/cli.h"
#include "report/analyses/live_view.h"
#include "report/analyses/sampling.h"

/* It must not be moved. */
typedef struct {
    Loaded loaded;
    Subject subject;
    const char *directory;
    const Function *entry;
    double started, patience;
    SampleOptions how;
    LiveView view;
    Observer observer;
} Sampling;

/* A search at one scope. A zeroed one can be freed. */
typedef struct {
    Terms *terms;
    InputSpace *space;
    Sampler *sampler;
} ScopeSearch;

/* Unload its program either way. */
bool sampling_open(Sampling *sampling, const Options *options, Error *error);

/* Searches until a stop rule is met. The plan needs only its deadline and how to run. */
bool scope_search_run(ScopeSearch *search, const Sampling *sampling, int scope, SearchPlan plan,
                      Error *error);
void scope_search_free(ScopeSearch *search);

/* Finds the worst input, lifts the limits, and describes the search, which has stopped. */
json_t *scope_search_conclude(const ScopeSearch *search, const Sampling *sampling,
                              const Options *options, Error *error);
