/* What the user may have left out of the invariant or the finitization. Each returns an array of
 * objects with a "message", and "rules": lines of a .fin file, or options. */
#pragma once

#include "analyses/check/no_input.h"
#include "report/formats/json.h"
#include "report/heaps/objects.h"

/* Marks their fields in the input's heap. */
json_t *failure_hints(const Objects *objects, const Explanation *explanation, json_t *input);

/* The objects are those of the furthest candidate, or NULL if there is none. */
json_t *no_input_hints(const Objects *objects, const NoInput *no_input);
