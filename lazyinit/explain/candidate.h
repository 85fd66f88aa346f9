/* When the invariants accept nothing: the candidate that gets furthest in them. */
#pragma once

#include "lazyinit/example.h"
#include "lazyinit/explain/explanation.h"
#include "lazyinit/settings.h"

typedef struct {
    bool is_accepted; /* One was valid after all. Nothing else is then set. */
    Example *input;   /* Or NULL if none was rejected by a condition. To be freed. */
    Rejection rejection;
} Furthest;

/* A short search that may miss a better one. With `needs_pool_object`, only candidates that have
 * one count. It gives up at the `deadline`, by clock_seconds. */
Furthest furthest_candidate(const Program *program, const InputSpace *space, Terms *terms,
                            const Settings *settings, bool needs_pool_object, double deadline);
