#pragma once

#include "analyses/check/check.h"

/* Gives each failure an input with the fewest pool objects, and says whether that is sure. */
void shrink_failures(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                     bool is_from_part, FailureList *failures);
