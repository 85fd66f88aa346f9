/* Takes a class's type apart into fields, once for each layout that it can have. */
#pragma once

#include "finitizations/building/builder.h"

/* Adds the class's shapes. `length` is that of its arrays, without a string's terminator. */
bool lay_out(Builder *builder, ObjectClass *object_class, uint64_t length);
