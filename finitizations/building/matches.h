/* Follows the rules' access paths down through an object, all at once. */
#pragma once

#include "finitizations/building/builder.h"

Matches matches_at_root(Builder *builder, const Function *function, const Global *global);

/* Adds the rules that start at this type. */
Matches matches_enter(Builder *builder, Matches matches, const Type *type);
Matches matches_after(Builder *builder, Matches matches, const PathStep *step);

/* The most specific rule for the part in hand, or NULL. */
const Rule *matches_rule(Matches matches);
bool matches_equal(Matches a, Matches b);
