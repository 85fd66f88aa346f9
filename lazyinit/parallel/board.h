/* What the workers and the first process have in common: some memory, and one pipe. */
#pragma once

#include "lazyinit/parallel/crew.h"
#include "support/stop.h"

#include <limits.h>
#include <stdatomic.h>

enum { TICK_MILLISECONDS = 20 };

typedef struct Board {
    atomic_int idle_cores;
    atomic_int stop_reason;
    atomic_bool is_short_of_memory;
    atomic_uint parts; /* How many have been numbered. */
    atomic_ullong paths;
} Board;

typedef enum {
    NEWS_SPLIT,     /* Part `number` now follows the sender's. */
    NEWS_STARTED,   /* `number` is the process that works on it. */
    NEWS_BYTES,     /* `number` bytes of its parcel. */
    NEWS_FINISHED,  /* The parcel is whole, and covers the whole part. */
    NEWS_CUT_SHORT, /* The parcel is whole, but the worker was stopped. */
    NEWS_UNDONE,    /* The sender could not fork, and keeps the work of part `number`. */
} News;

/* Small enough that those of different writers never mix. */
typedef struct {
    News news;
    uint32_t part, number;
    char bytes[PIPE_BUF - 3 * sizeof(uint32_t)];
} Packet;

/* gather.c: reads the pipe until all workers are gone, and adds what they found to the harvest. */
void gather(const Crew *crew, Board *board, int pipe);
