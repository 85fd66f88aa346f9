/* Answers a question by trying values, where reasoning about its arithmetic would take longer. */
#pragma once

#include "solver/path/lanes.h"

typedef enum {
    EFFORT_ANY,
    EFFORT_MODEST, /* No search for a collision, and no Z3. */
    EFFORT_BRIEF,  /* Only the first local search. */
} Effort;

/* The question is the last of the literals, and the store's value sets must follow from them. Yes
 * comes with `values`, by variable; no only when every assignment has been tried. `guess`, unless
 * it is NULL, is a second place to start from, beside the store's model. */
Answer evaluation_check(Lanes *lanes, const uint64_t guess[], Effort effort, uint64_t values[]);
