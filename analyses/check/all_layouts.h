/* Lifts the bound "tried in one layout", where that can be afforded. */
#pragma once

#include "analyses/check/scope_run.h"

/* After a run with the machine's own addresses that found no failure and took `seconds`: explores
 * again with their bits as variables. If that finds a failure, or covers every input, it changes
 * the run to say so. Returns false if it ran out of time. */
bool try_all_layouts(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                     double seconds, ScopeRun *run);
