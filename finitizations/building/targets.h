/* Turns each link's patterns into targets, now that every class of object is known. */
#pragma once

#include "finitizations/building/builder.h"

/* Leaves each link with only constant, self and shape targets, in order and without repeats. */
bool resolve_targets(Builder *builder);

/* Marks the shapes that cannot exist, and drops the targets at them. */
void prune_shapes(Builder *builder);
