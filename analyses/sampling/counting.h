/* Model counting: how many values of its variables satisfy a path's conditions. */
#pragma once

#include "lazyinit/explorer.h"

typedef struct {
    double inputs;
    bool is_exact;
} InputCount;

typedef struct InputCounter InputCounter;

InputCounter *input_counter_new(Terms *terms, uint64_t seed);
void input_counter_free(InputCounter *counter);

/* Exact if each group of variables that the conditions tie together is a single one, or has at most
 * a million combinations of values. The conditions must be satisfiable. */
InputCount count_inputs(InputCounter *counter, const TermList *conditions,
                        const TermList *variables);
