/* What every container and class shares. */
#pragma once

#include <lazyheap.h>
#include <stdbool.h>
#include <stdlib.h>

/* ERROR stands where the published Java throws, most often at a null pointer. Strategies that
 * explore invalid heaps get there, and count the run as a path. */
enum status { OK, MISSING, ERROR };

/* The room in the invariants' worklists. */
enum { MAX_NODES = 128 };

static inline void *new_zeroed(size_t size) {
    void *object = calloc(1, size);
    if (!object)
        abort();
    return object;
}

static inline int wrapping_add(int a, int b) {
    return (int)((unsigned)a + (unsigned)b);
}
