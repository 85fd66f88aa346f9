/* What an entry, the invariants and all that they can call may come across. */
#pragma once

#include "finitizations/language/rules.h"

typedef struct {
    AddressSet *types; /* Those that the code or a rule names, and their members'. */
    GlobalList globals;
    STACK(uint64_t) steps_back; /* The constants that it takes off 64-bit values. */
    bool may_read_padding;
} Footprint;

Footprint footprint_of(const Finitization *finitization, const Function *entry);
void footprint_free(Footprint *footprint);
