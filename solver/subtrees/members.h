/* An LH_MEMBER parameter may lie in any skipped subtree, so it is placed by a walk down from the
 * roots that stops at each node in turn. */
#pragma once

#include "solver/subtrees/runner.h"

/* `reached` is where the walk is, or NO_OBJECT above all the trees. */

/* Unfolds and binds what the next step must see. Returns false if it has set a need. */
bool member_prepare_step(Runner *runner, uint32_t slot, uint32_t reached);
void member_choices(const Forest *forest, uint32_t slot, uint32_t reached, ValueList *choices);
/* Binds the member, or returns the child that the walk goes on to. */
uint32_t member_take(Forest *forest, uint32_t slot, uint64_t choice);
