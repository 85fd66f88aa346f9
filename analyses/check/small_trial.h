/* Shards do not talk to each other, so each makes the same short check of the smallest inputs, and
 * they all draw the same conclusions from it. */
#pragma once

#include "analyses/check/check.h"
#include "lazyinit/explorer.h"

/* Whether calls on subtrees can be skipped. It leaves a gap if it has tried and failed. */
bool trial_skips_calls(const CheckOptions *options, const InputSpace *space,
                       const CheckResult *result, Findings *findings);

/* What explorer_keep_to_part needs, for the new explorer of the real run. NULL if the small inputs
 * have many paths, or something to report. */
bool *trial_unread_links(const CheckOptions *options, const InputSpace *space,
                         const CheckResult *result, Explorer *real);
