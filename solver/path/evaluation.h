/* Answers a question by trying values, where reasoning about its arithmetic would take longer. */
#pragma once

#include "solver/path/lanes.h"

/* The question is the last of the literals, and the store's value sets must follow from them. Yes
 * comes with `values`, by variable; no only when every assignment has been tried. `guess`, unless
 * it is NULL, is a second place to start from, beside the store's model. */
Answer evaluation_check(Lanes *lanes, const uint64_t guess[], bool is_brief, uint64_t values[]);
