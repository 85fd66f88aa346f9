/* Adds to a field's default domain the values that the invariants test it for. */
#pragma once

#include "finitizations/building/builder.h"

void widen_enum(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field);
void widen_link(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field);

/* The global's object if it is an input, and else its address. */
TargetPattern global_target(const Builder *builder, const Global *global);
