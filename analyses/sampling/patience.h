/* Runs searches against the clock, and copes with a scope that is too much for the heap solver.
 *
 * One query about a large structure can take for ever, and then no sample ends. The search is given
 * up, and done again on the inputs with at most 1, 2, 3... objects, until that stalls too. Those
 * are valid inputs of the same scope, so what they cost is still a lower bound. */
#pragma once

#include "analyses/sampling/sampler.h"

typedef struct {
    const Program *program;
    const InputSpace *space;
    Terms *terms;
    SampleOptions options;
    double deadline; /* On clock_seconds, or INFINITY. */
    double patience; /* Seconds without a sample. An exhaustive search never runs out of it. */
    /* Draws until the sampler stops. */
    void (*run)(void *context, Sampler *sampler);
    void *context;
} SearchPlan;

/* The search that found a failure, or else the first to reach the best reward. It has stopped, and
 * its options.max_objects tells whether it was limited. This sets the watchdog's timeout. */
Sampler *search_patiently(const SearchPlan *plan);
