/* Posts constraints on one cell or two, and propagates them along the links.
 * Like everything that posts, these return false with the reason in store->halt. */
#pragma once

#include "solver/path/store.h"

bool post_at_least(Store *store, Cell *cell, Wide bound);
bool post_at_most(Store *store, Cell *cell, Wide bound);
bool post_hole(Store *store, Cell *cell, Interval hole);

/* The stride's length may be anything from 0 to its period. */
bool post_stride(Store *store, Cell *cell, Stride stride);

/* x + offset <= y, x + offset == y and x + offset != y, for two different cells. */
bool post_below(Store *store, Cell *x, Wide offset, Cell *y);
bool post_equal(Store *store, Cell *x, Wide offset, Cell *y);
bool post_differs(Store *store, Cell *x, Wide offset, Cell *y);

/* These move the model toward a condition that it breaks, and post nothing. They report only true
 * conflicts, but may return true without reaching the condition, and they ignore the guards. */
bool nudge_into(Store *store, Cell *cell, Interval interval);
bool nudge_below(Store *store, Cell *x, Wide offset, Cell *y);

/* Takes the value of each newly pinned cell from the cells that differ from it. */
bool post_pinned_differences(Store *store);

/* The cell that equals (dividend + offset) / division. */
Cell *quotient_cell(Store *store, Cell *dividend, Wide offset, Division division);
