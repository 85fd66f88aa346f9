/* Writes the finished shapes, and the invariants over them, into the input space. */
#pragma once

#include "finitizations/building/builder.h"

/* False, with the error set, if an input could be too large. */
bool finish_space(Builder *builder);
