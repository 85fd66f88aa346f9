/* Puts a helper's code in the place of its call, in a copy of a function. */
#pragma once

#include "machine/program/program.h"

/* Returns false, and changes nothing, unless instruction `at` calls a short function of the user's
 * that has no locals in memory. A parameter that the helper never assigns becomes the argument
 * itself. */
bool inline_call(const Program *program, Function *function, uint32_t at, Arena *arena);
