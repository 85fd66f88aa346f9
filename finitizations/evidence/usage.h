/* Evidence from the code for the defaults. It is read in one pass over each function, following
 * the declared types of variables through loads and moves. A cast can hide a use, which changes
 * which default is chosen, and the report states each. A load that the types do not explain counts
 * as one that may read padding. */
#pragma once

#include "finitizations/language/rules.h"

/* Reads the program's code for what its types do not say: fills in `mentioned`, `allocated`,
 * `indexed` and `punning`, and adds to `roots` if no `global` line gave them. */
void study_usage(Finitization *finitization);

/* Whether it is a variable that the checked files define. It may be NULL. */
bool is_users_global(const Global *global);
