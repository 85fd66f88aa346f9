/* What the workers and the supervisor have in common: some memory, and one pipe. */
#pragma once

#include "parallel/worker_pool.h"
#include "support/child.h"
#include "support/stop.h"
#include "support/ticks.h"

#include <limits.h>
#include <stdatomic.h>

typedef struct SharedState {
    atomic_int idle_cores;
    atomic_int stop_reason;
    atomic_bool is_short_of_memory;
    atomic_uint parts; /* How many have been numbered. */
    atomic_ullong paths;
} SharedState;

typedef enum {
    PACKET_SPLIT,     /* Part `number` now follows the sender's. */
    PACKET_STARTED,   /* `number` is the process that works on it. */
    PACKET_BYTES,     /* `number` bytes of its message. */
    PACKET_FINISHED,  /* The message is whole, and covers the whole part. */
    PACKET_CUT_SHORT, /* The message is whole, but the worker was stopped. */
    PACKET_UNDONE,    /* The sender could not fork, and keeps the work of part `number`. */
} PacketKind;

/* Small enough that those of different writers never mix. */
typedef struct {
    PacketKind kind;
    uint32_t part, number;
    char bytes[PIPE_BUF - 3 * sizeof(uint32_t)];
} Packet;

/* Reads the first worker's pipe, which all later ones inherit, until they are all gone. Adds what
 * they found to the results. */
void supervise(const WorkerPool *workers, SharedState *shared, const Child *first);
