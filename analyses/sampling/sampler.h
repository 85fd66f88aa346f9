/* Draws paths of one entry at one scope, in search of the costliest. */
#pragma once

#include "analyses/sampling/counting.h"
#include "analyses/sampling/rewards.h"
#include "analyses/sampling/searches.h"
#include "analyses/sampling/statistics.h"
#include "analyses/sampling/stops.h"
#include "analyses/sampling/walker.h"

typedef struct Sampler Sampler;

/* Any of the functions may be NULL. */
typedef struct {
    void (*on_sample)(void *context, const Sampler *sampler, double reward);
    void (*on_end)(void *context, const Sampler *sampler);
    void *context;
} Observer;

typedef struct {
    Settings settings;
    SearchKind search;
    SearchTuning parameters;
    uint64_t seed;
    bool keeps_closed; /* No pruning: a path can be drawn again. */
    bool keep_going;   /* Past a failure. */

    RewardKind reward;
    const Function *inside; /* Only what runs within a call of it counts, unless NULL. */
    bool is_weighted;       /* A path's reward is its cost times its number of inputs. */

    uint32_t max_objects; /* If not 0, only inputs with at most this many pool objects are drawn. */
    uint64_t max_samples; /* 0 for no limit. */
    double target;        /* A reward to stop at, or 0 for none. */

    const Observer *observers;
    size_t observer_count;
} SampleOptions;

/* Over the distinct paths drawn. */
typedef struct {
    double inputs, total_cost;
    double best_inputs, best_cost; /* Of the path with the best reward. */
    bool is_estimate, is_too_large;
} Weights;

/* Overrules the search for one sample, wherever its choice is open. */
typedef struct {
    /* `forks` are the sample's turns so far at forks, and `first` is this fork's first turn. */
    uint32_t (*choose)(void *context, const Tree *tree, const TurnList *forks, Turn first);
    void *context;
} Pilot;

struct Sampler {
    SampleOptions options;
    const Program *program;
    const InputSpace *space;
    Terms *terms;
    Tree tree;
    Statistics statistics;
    Weights weights;
    Findings findings;
    uint64_t paths; /* Distinct ones among the samples. */
    TurnList best_path;
    const StopRule *stop; /* Why it ended, or NULL so far. */
    double started, seconds;

    Walker walker;
    Route route;
    SearchState search;
    InputCounter *counter;
};

/* The costliest path, for people. */
typedef struct {
    Example *input; /* NULL if none was found in time, or if the strategy let an invalid path by. */
    STACK(char *) conditions;
} WorstCase;

Sampler *sampler_new(const Program *program, const InputSpace *space, Terms *terms,
                     const SampleOptions *options);
void sampler_free(Sampler *sampler);

/* Draws one sample, unless a stop rule is met first. `pilot` may be NULL. */
bool sampler_draw(Sampler *sampler, const Pilot *pilot, double *reward);

/* Draws until a stop rule is met. */
void sampler_run(Sampler *sampler);

/* Whether every path has been drawn, with none cut short or left undecided. */
bool sampler_is_exhausted(const Sampler *sampler);

/* After an exhaustive run, adds a gap if no valid input has an object of a pool. */
void sampler_check_pools(Sampler *sampler);

/* Runs the best path again. stop_reason must be clear. */
WorstCase sampler_worst_case(Sampler *sampler);
void worst_case_free(WorstCase *worst);
