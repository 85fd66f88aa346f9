/* Heap arrays and strings: a shape for each length, tied to the siblings by guards. */
#pragma once

#include "finitizations/building/builder.h"

bool target_arrays(Builder *builder, ShapeBuilder *shape, FieldBuilder *field, const Node *array,
                   PatternList *targets);

/* Gives each class of arrays its count. */
void count_arrays(Builder *builder);
