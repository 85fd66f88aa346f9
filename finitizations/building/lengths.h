/* The lengths that an array can have, each with the values of the siblings that give it. */
#pragma once

#include "finitizations/building/builder.h"

/* One length that an array can have, with the values of the rule's siblings that go with it. */
typedef struct {
    uint64_t length;
    const Wide *siblings;
} Length;

typedef STACK(Length) LengthList;

/* Ascending. `rule` is NULL for a string that no rule describes. */
bool list_lengths(Builder *builder, ShapeBuilder *shape, const Rule *rule, const uint64_t *siblings,
                  const Node *array, LengthList *lengths);
