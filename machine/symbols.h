/* The variables that a run makes for itself. Every path gets the same ones in the same places, so
 * their number does not grow with the number of paths, and a replay meets them again. */
#pragma once

#include "machine/term.h"

typedef struct {
    Terms *terms;
    struct Symbol *table;
} Symbols;

/* The run's `ordinal`th draw. */
Term symbols_draw(Symbols *symbols, size_t ordinal, unsigned width, Range range);

/* The place, in the order of addresses, of an object that is not part of the input. */
Term symbols_rank(Symbols *symbols, int64_t object);

void symbols_free(Symbols *symbols);
