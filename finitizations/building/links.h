/* What each link may point at: by its rule, by its parameter's mark, or by its C type. */
#pragma once

#include "finitizations/building/builder.h"

bool list_targets(Builder *builder, ShapeBuilder *shape, FieldBuilder *field);

/* Leaves the link with no domain, and proposes a line that would give it one. */
void leave_unsettled(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field);
