/* How a run is spread over cores and machines. Zeroed, these stand for one process. */
#pragma once

#include "support/resources.h"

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

/* Half of what there is. A shard that is given a number of jobs leaves the other cores to other
 * shards, and so their part of the memory. */
size_t default_memory(Resources resources, int jobs, Shard shard);
