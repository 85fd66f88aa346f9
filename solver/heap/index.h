/* Lists every valid input, a little at a time. If that finishes, no query needs a search again. */
#pragma once

#include "solver/heap/witness.h"

typedef struct {
    const HeapContext *context;
    uint32_t max_pool_objects;
    bool is_exact;
    bool is_over; /* Handed over, or given up. */
    bool asked_scope;
    Input *input;
    Search *search;
    STACK(Witness *) witnesses;
    size_t bytes;
} Index;

/* Works until its total effort is `work`. Returns true, once, when `witnesses` is complete. The
 * caller then takes them over. */
bool index_advance(Index *index, uint64_t work);

void index_free(Index *index);
