/* ASE's boxes: an interval for each variable, such that every choice of members from them satisfies
 * all the residuals. A box that is not empty proves a path feasible; an empty one proves nothing.
 */
#pragma once

#include "solver/path/store.h"

/* Whether a residual mentions a variable of the term. If none does, its value sets are exact. */
bool boxes_matter(Store *store, Term term);

/* Shrinks the boxes to suit a literal that was just posted, and moves the model into them.
 * `difference` is what the literal says, or NULL if the value sets hold all of it. */
bool boxes_admit(Store *store, PathMode mode, const Difference *difference);

/* Starts again from the model, which must satisfy everything. */
void boxes_collapse(Store *store);
