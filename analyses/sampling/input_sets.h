/* The values that conditions on one variable alone leave it. */
#pragma once

#include "solver/path/path_solver.h"

typedef struct {
    STACK(Range) ranges;
    double size;
} InputSet;

typedef struct InputSets InputSets;

InputSets *input_sets_new(Terms *terms);
void input_sets_free(InputSets *sets);

/* NULL if the set has too many gaps to be found. It stays valid as long as `sets`. */
const InputSet *input_set(InputSets *sets, Term variable, Term condition);

/* The number of steps in a range, which is one less than its number of values. */
static inline uint64_t range_steps(Range range) {
    return (range.high - range.low) / range.step;
}
