/* All of memory as one value, read with select and written with store. */
#pragma once

#include "analyses/summary/values.h"

enum { MAX_ADDRESS_INDICES = 8 };

/* base + offset + the sum of each index times its scale */
typedef struct {
    Term base; /* 0 if it is the constant `object`. */
    Address object;
    int64_t offset;
    size_t index_count;
    struct {
        Term index;
        int64_t scale;
    } indices[MAX_ADDRESS_INDICES];
} AddressParts;

AddressParts address_parts(const Symbols *symbols, Term address);

Term address_index(Values *values, Term address, Term index, int64_t scale);

Term heap_store(Values *values, Term heap, Term address, Term value);

/* Looks through the stores that must, or cannot, have written there. */
Term heap_select(Values *values, Term heap, Term address, unsigned width);
