/* The values of the fields that are not links. */
#pragma once

#include "finitizations/building/builder.h"

/* Gives a field its kind and, if it is a scalar, its values. */
bool settle_field(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field);

/* The scalar at that offset. NULL, with the error set, if the rule's sibling is no input. */
FieldBuilder *sibling_field(Builder *builder, ShapeBuilder *shape, const Rule *rule,
                            uint64_t bit_offset);

/* As sibling_field, for one that sizes an array. */
FieldBuilder *sizing_field(Builder *builder, ShapeBuilder *shape, const Rule *rule,
                           uint64_t bit_offset);

/* Any bits but those of an address, which an opaque pointer could otherwise equal by chance. */
Values opaque_values(Arena *arena);

/* The condition that the scalar has one of these values, for a guard. */
Term field_is_among(Builder *builder, FieldBuilder *field, Values values);
