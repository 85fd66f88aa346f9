/* Divides the valid inputs into parts that can be listed apart from each other. */
#pragma once

#include "machine/input/part.h"
#include "solver/heap/context.h"

/* Part `index`, from 0, of `count`. NULL if the inputs have too few outlines to be divided so.
 * `is_unread` tells, by layout_first_slot, the links that no outline may follow. The division hangs
 * only on the arguments, provided that nothing has been searched in the context. It holds the race
 * of tactics. */
InputPart *division_part(const HeapContext *context, const bool *is_unread, uint32_t index,
                         uint32_t count);
