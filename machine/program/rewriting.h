/* Changes to a copy of a program. What they replace is left as it is, for the original. */
#pragma once

#include "machine/program/program.h"

/* The same program, with a table of functions of its own. */
Program *program_copy_functions(const Program *program, Arena *arena);

Operand function_add_constant(Function *function, uint64_t value, Arena *arena);

/* Puts branches, and instructions that fall through, in the way of all that comes to `at`. Their
 * targets count from the first of them. */
void function_insert(Function *function, uint32_t at, const Instruction *code, uint32_t count,
                     Arena *arena);
/* Likewise, but in the place of that instruction. Without `locations`, they have its. */
void function_replace(Function *function, uint32_t at, const Instruction *code,
                      const Location *locations, uint32_t count, Arena *arena);
