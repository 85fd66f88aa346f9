/* How a run is spread over cores and machines. Zeroed, these stand for one process. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MAX_JOBS = 512, MAX_SHARDS = 1000000 };

typedef struct {
    int jobs;          /* Workers at once. */
    double delay;      /* Seconds that a search lasts before it gets workers. */
    size_t max_memory; /* For all the processes together, or 0 for no limit. */
} Parallelism;

/* Part `index`, from 1, of `count`. */
typedef struct {
    uint32_t index, count;
} Shard;
