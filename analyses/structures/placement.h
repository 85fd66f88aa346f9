/* Makes an input hold a partial structure. A name stands for an object of its own, but not always
 * of one shape: an array's length or a union's member may be left open. So there can be several
 * placements, which are found one after another. */
#pragma once

#include "analyses/structures/partial.h"
#include "machine/input/input.h"

typedef struct Placement Placement;

Placement *placement_new(const Partial *partial, Input *input, Error *error);
void placement_free(Placement *placement);

/* False when there is no other, when stop_reason is set, or with the error set. */
bool placement_next(Placement *placement);

/* What kept the longest attempt from going on. */
const char *placement_obstacle(const Placement *placement);
