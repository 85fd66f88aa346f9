/* Linear sums of variables, and the constraints that they turn into. */
#pragma once

#include "solver/path/order.h"

/* Picks one of the cases `range.low` to `range.high`, `likely` first. The search repeats the
 * posting that led here until each was picked. Outside a search this halts. */
bool pick_case(Store *store, Interval range, Wide likely, Wide *picked);

/* The same for a yes or a no. */
bool pick_side(Store *store, bool likely, bool *picked);

/* Counts the picks from `first` on like an odometer. Returns false after the last. */
bool advance_picks(Store *store, size_t first);

/* Pins the variable to a picked value. */
bool pick_value(Store *store, IntVariable *variable);

/* The same for each variable that store_count_assignments listed. */
bool pick_unpinned(Store *store);

static inline void sum_set(Sum *sum, Wide constant) {
    sum->constant = constant;
    sum->count = 0;
}

bool sum_add_variable(Store *store, Sum *sum, IntVariable *variable, int64_t factor);

/* sum += factor * more */
bool sum_add(Store *store, Sum *sum, const Sum *more, int64_t factor);

Interval sum_range(const Sum *sum);

/* Under the model. */
Wide sum_value(const Sum *sum);

/* Whether the numbers in the sum are small enough to compute with. */
bool sum_is_tame(const Sum *sum);

/* Each of these replaces the sum: by a constant, picking its variables' values; by the number in
 * base .. base + period - 1 that is congruent to it; by its quotient. */
bool sum_pin(Store *store, Sum *sum);
bool sum_reduce(Store *store, Sum *sum, Wide period, Wide base);
bool sum_divide(Store *store, Sum *sum, Division division);

/* Splits on whether the sum is negative, unless its range tells. */
bool sum_pick_sign(Store *store, const Sum *sum, bool *is_negative);

/* Posts the bounds that row <= 0 sets on each variable, given those of the others. If it
 * `is_shorter`, as a variable was just pinned, it may have become an edge. */
bool revisit_row(Store *store, const Sum *row, bool is_shorter);

bool post_inside(Store *store, const Sum *sum, Interval interval);
bool post_outside(Store *store, const Sum *sum, Interval interval);

/* (sum - phase) mod period < length */
bool post_periodic(Store *store, const Sum *sum, Wide phase, Wide period, Wide length);
