/* Visits the paths of an explorer depth first. */
#pragma once

#include "lazyinit/explorer.h"

typedef struct {
    Explorer *explorer;
    Findings *findings;
    bool keep_going;
    const InputSpace *space;
    const CheckOptions *observer; /* Whose callbacks are called, or NULL. */
} Walk;

/* Returns when all paths are done, when stop_reason is set, which leaves a gap, or, unless it keeps
 * going, at the first failure. The explorer is then back at its root. */
void walk_paths(const Walk *walk);
