/* Picks the tactic of all later searches, by trying each on small inputs. */
#pragma once

#include "solver/heap/context.h"

typedef struct Race Race;

/* For one of so many `parts` of the inputs of up to `max_pool_objects`. NULL if there is nothing to
 * gain. */
Race *race_new(const HeapContext *context, uint32_t max_pool_objects, uint32_t parts);
void race_free(Race *race);

/* Goes on until its total effort is about `work`. Returns whether it is over. */
bool race_advance(Race *race, uint64_t work);
