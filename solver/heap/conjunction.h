#pragma once

#include "machine/input/layout.h"

/* A function with no parameters that calls each invariant on the input, and returns whether all
 * accept it. With `is_driven`, those that take the first argument are left out. */
const Function *conjunction_new(const Layout *layout, bool is_driven, Arena *arena);

/* Whether it calls any invariant. */
bool conjunction_is_empty(const Function *conjunction);
