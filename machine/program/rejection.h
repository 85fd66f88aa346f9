/* Rejection analysis: which outcomes of an invariant's instructions are doomed, in that it cannot
 * accept after them. That depends on which results of the function its caller would reject. */
#pragma once

#include "machine/program/program.h"

/* A set of the results that conventionally mean failure. For a branch, ZERO and ONE are its sides.
 */
typedef uint8_t Outcomes;
enum { RESULT_ZERO = 1, RESULT_ONE = 2, RESULT_MINUS_ONE = 4, RESULT_SETS = 8 };

static inline bool outcomes_have(Outcomes outcomes, bool outcome) {
    return outcomes >> outcome & 1;
}

/* By instruction: the doomed sides of a branch, or results of a call or comparison. */
const Outcomes *find_doomed_outcomes(const Program *program, const Function *function,
                                     Outcomes doomed_results, Arena *arena);
