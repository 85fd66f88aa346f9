#pragma once

#include "analyses/check/check.h"

/* Gives each failure an input with the fewest pool objects, and says whether that is sure. The
 * one failure from a part of the inputs need not be the first of its size, and is replaced by that.
 */
void shrink_failures(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                     bool is_from_part, FailureList *failures);
