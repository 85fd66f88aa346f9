/* What a static analysis has found out about the invariants of one entry. It takes milliseconds, so
 * it is made only when a search asks for it. */
#pragma once

#include "machine/input/value.h"
#include "solver/heap/context.h"

typedef struct Survey {
    Arena *arena;
    const Program *program; /* With early exits. NULL until it is made. */
    Value *results;         /* By function: a havoc that covers whatever it returns. */
} Survey;

Survey *survey_new(Arena *arena);

/* The context's, which is made now if it has not been. */
const Survey *survey_invariants(const HeapContext *context);
