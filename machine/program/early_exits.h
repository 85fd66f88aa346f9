/* Gives invariants that count their errors, or and flags together, the early returns they lack. */
#pragma once

#include "machine/program/abstract_run.h"

/* The analysed program with DO_REJECT after each outcome that cannot lead the root to return true.
 * The root accepts the same inputs in it, by the same reads, if a run is within MAX_COUNTED_STEPS.
 * Adds the number of new exits to `count`. The result is in `arena`, or the program itself. */
const Program *with_early_exits(Analysis *analysis, Arena *arena, uint64_t *count);
