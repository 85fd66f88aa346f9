/* The variables that a run makes for itself. Every path gets the same ones in the same places, so
 * their number does not grow with the number of paths, and a replay meets them again. */
#pragma once

#include "machine/terms/term.h"

typedef struct {
    Terms *terms;
    struct Symbol *table;
} RunVariables;

/* The run's `ordinal`th draw. */
Term run_variables_draw(RunVariables *symbols, size_t ordinal, unsigned width, Range range);

/* The place, in the order of addresses, of an object that is not part of the input. */
Term run_variables_rank(RunVariables *symbols, int64_t object);

void run_variables_free(RunVariables *symbols);
