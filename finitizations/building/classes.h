/* Which kinds of object an input holds: the roots, and the pools. */
#pragma once

#include "finitizations/building/builder.h"

bool add_roots(Builder *builder);

/* Makes sure that there are objects of the type: in a pool, or inside others. */
bool require_type(Builder *builder, const Type *type);

/* Makes sure that the type has a pool of its own. */
bool require_plain_type(Builder *builder, const Type *type);
