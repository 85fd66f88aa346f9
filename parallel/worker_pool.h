/* Spreads a depth-first search over worker processes.
 *
 * Whenever a core is idle, a worker forks, and the two divide what it had left. So nothing about
 * the search has to be sent or redone, and each worker has one stretch of the depth-first order.
 * The first process only waits, and joins what they find in that order. */
#pragma once

#include "lazyinit/findings.h"
#include "parallel/parallelism.h"

/* All that a search yields. */
typedef struct {
    Findings *findings;
    const Program *program;
    Coverage coverage; /* Or NULL. */
    uint64_t structures;
    bool asked_scope;
} Results;

typedef struct {
    Parallelism parallelism;
    Results *results;
    bool ends_at_failure; /* Then nothing counts that comes after the first. */
    /* If set, the first process calls it a few times a second while it waits. */
    void (*on_progress)(void *context, const Counters *counters);
    void *context;

    double next_split;
    struct SharedState *shared; /* NULL unless this process is a worker. */
    int pipe;
    uint32_t part;
    size_t inherited_failures;
} WorkerPool;

typedef enum {
    SPLIT_NONE,    /* Go on with everything. */
    SPLIT_EARLIER, /* Go on, but leave a last part of the work out. */
    SPLIT_LATER,   /* Do only that last part. */
    SPLIT_DONE,    /* Others have done all that was left, and it is in the results. */
} Split;

/* The fields up to `context` must be set, and the others zero. */
void worker_pool_start(WorkerPool *workers);

/* Cheap enough to ask at every path. */
bool worker_pool_wants_split(const WorkerPool *workers);

/* Call it only if the work that is left can be divided. */
Split worker_pool_split(WorkerPool *workers);

/* Call it when the search ends. A worker then hands in its results, and does not return. */
void worker_pool_finish(WorkerPool *workers);
