#pragma once

#include "analyses/check/check.h"

/* For each function, whether its coverage says something about the check: it is the user's, and an
 * entry can call it other than through an invariant. Free it. */
bool *find_checked_code(const CheckResult *result);
