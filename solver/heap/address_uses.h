/* Whether the invariants can tell two objects of one shape apart by their addresses. */
#pragma once

#include "solver/heap/context.h"

enum { MOST_SEEN_SETS = 4 };

typedef struct {
    /* Then a completion says nothing about its renamings, so none may be kept for other queries. */
    bool names_matter;
    Remark seen_sets[MOST_SEEN_SETS]; /* Lines that only key a table of the invariant's own. */
    size_t seen_set_count;
} AddressUses;

/* For each MachineOptions.on_address_use of a run of the invariants. */
void note_address_use(const HeapContext *context, Location line, bool takes_bits);

bool names_matter(const HeapContext *context);
