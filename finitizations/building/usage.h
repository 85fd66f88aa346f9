/* Evidence from the code for the defaults. It is read in one pass over each function, following
 * the declared types of variables through loads and moves, so a cast can hide a use. That only
 * changes which default is chosen, and the report states each. */
#pragma once

#include "finitizations/language/rules.h"

/* Reads the program's code for what its types do not say: fills in `mentioned`, `allocated` and
 * `indexed`, and adds to `roots` if no `global` line gave them. */
void study_usage(Finitization *finitization);
