/* What a function's locals hold along one path of an induction over its rounds. */
#pragma once

#include "solver/heap/induction.h"

Symbolic local_at(Induction *induction, const Instruction *allocation);
void add_local_write(Induction *induction, WalkedPath *path, Symbolic place, uint32_t size,
                     Term value);
/* What a local holds, or 0. If that hangs on whether two indices are equal, `doubt` asks it. */
Term read_local(Induction *induction, const WalkedPath *path, Symbolic place, uint32_t size,
                Term *doubt);
/* Sees to an instruction's effect on them. It fails at one that could write to any of them. */
WalkStep step_locals(Induction *induction, WalkedPath *path, const Instruction *instruction);
