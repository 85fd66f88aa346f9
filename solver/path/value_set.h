/* An exact set of integers: an interval, less some holes, thinned by strides. */
#pragma once

#include "solver/path/wide.h"
#include "support/stack.h"

/* Of the integers in `window`, keeps those with (value - phase) mod period < length. */
typedef struct {
    Interval window;
    Wide phase, period, length; /* 0 < length < period */
} Stride;

typedef struct {
    Wide low, high;        /* Members. */
    STACK(Interval) holes; /* Ascending and disjoint. */
    STACK(Stride) strides;
} ValueSet;

typedef enum { DOWNWARD = -1, UPWARD = 1 } Direction;

/* What a search returns when the strides agree too rarely for it to finish. */
#define SEEK_GAVE_UP (2 * WIDE_INFINITY)

Wide value_set_seek_past_gaps(const ValueSet *set, Wide from, Direction direction);

/* The nearest integer, from `from` on, that no hole or stride excludes. It lies outside low..high
 * if no member is left that way. */
static inline Wide value_set_seek(const ValueSet *set, Wide from, Direction direction) {
    return set->holes.count || set->strides.count ? value_set_seek_past_gaps(set, from, direction)
                                                  : from;
}

bool value_set_contains(const ValueSet *set, Wide value);

/* All members differ by multiples of it. A larger step than a huge page's is not noticed. */
int32_t value_set_step(const ValueSet *set);

/* The index of the first hole that ends at or after `value`. */
size_t value_set_find_hole(const ValueSet *set, Wide value);

void value_set_insert_hole(ValueSet *set, size_t index, Interval hole);
void value_set_remove_hole(ValueSet *set, size_t index);
