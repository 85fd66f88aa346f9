/* Dead slots: the members that a `when` rule puts out of use, and the elements past an inline
 * array's length. A dead pointer is dangling or null, and a dead scalar is unset.
 *
 * The walk forks on the siblings that decide, so that each shape knows what is dead in it. A global
 * can have only one shape, and a long array would have too many. There the targets of the links get
 * guards on the sibling instead, and the scalars stay set. */
#pragma once

#include "finitizations/building/parts.h"

/* For a member of a struct that has this `when` rule. */
bool decide_use(PartWalk *walk, Part *part, const Rule *rule, bool *is_live);

typedef struct {
    uint64_t live;          /* The elements from here on are dead. */
    const Liveness *guards; /* One for each of the others, or NULL. */
} LiveLength;

bool decide_length(PartWalk *walk, const Part *array, const Rule *rule, LiveLength *length);

bool add_dead(PartWalk *walk, const Part *part);

/* Ties the resolved targets of a link that has a `liveness` to it, and adds those of a dead one. */
bool guard_targets(Builder *builder, ShapeBuilder *shape, const FieldBuilder *field,
                   PatternList *targets);
