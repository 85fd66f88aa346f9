/* Takes a class's type apart into fields. A union with `when` rules and a flexible array member
 * are forks; the type is taken apart once for each way through them. */
#pragma once

#include "finitizations/building/builder.h"

/* Adds the class's shapes. `length` is that of its arrays, without a string's terminator. */
bool lay_out(Builder *builder, ObjectClass *object_class, uint64_t length);
