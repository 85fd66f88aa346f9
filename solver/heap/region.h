/* Skipping code whose course is not yet known. A branch's region is what lies between it and its
 * join: the first instruction that every run from it must reach, doomed runs aside. */
#pragma once

#include "solver/heap/plan.h"

typedef enum {
    SKIP_DONE,
    SKIP_DOOMED, /* No run from the branch can accept. */
    SKIP_LOST,   /* Nothing can be told of what follows. */
} Skip;

/* Moves the machine from the branch that it stands on to the join, and havocs all that the region
 * may write. With `to_end`, the region is all the rest of the call. */
Skip region_skip(Plans *plans, Plan *plan, Machine *machine, bool to_end);
