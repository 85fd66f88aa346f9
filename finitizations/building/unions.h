/* Which member of a union stands for it in a shape. */
#pragma once

#include "finitizations/building/parts.h"

/* The `when` rule for the part in hand, or NULL. */
const Rule *variant_rule(Matches matches);

/* The one type of pointer that the whole type is made of, or NULL. */
const Type *sole_pointer(const Type *type);

/* Leaves `member` with no type if none does. If it `is_overlaid`, the bytes after it belong to the
 * other members. */
bool choose_member(PartWalk *walk, const Part *part, Part *member);
