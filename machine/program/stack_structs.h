/* A stack or queue in a struct, rewritten as one in plain variables: see stack_structs.c. */
#pragma once

#include "machine/program/program.h"

/* Changes a copy of one of the program's functions, and returns whether it has. It does the same,
 * but for the number of its steps. */
bool unpack_stack_structs(const Program *program, Function *function, Arena *arena);
