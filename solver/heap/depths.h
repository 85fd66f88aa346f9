/* Exits for the entries of a stack or queue that are too deep already: see depths.c. */
#pragma once

#include "machine/program/program.h"
#include "solver/heap/techniques.h"

/* Changes a copy of one of the program's functions, and returns whether it has. It accepts the same
 * inputs, by the same reads, if a run is within MAX_COUNTED_STEPS. Each new exit is a gain. */
bool reject_deep_entries(const Program *program, Function *function, Arena *arena,
                         TechniqueCount *count);
