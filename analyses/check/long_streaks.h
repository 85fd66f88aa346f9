/* Saves a small search from being repeated with ever more patience. */
#pragma once

#include "analyses/check/scope_run.h"

/* After a run that took `seconds`: if it was small and put off long streaks, briefly tries one that
 * waits for them. If that covers every input and finds nothing, it replaces the run. */
void try_long_streaks(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                      double seconds, ScopeRun *run);
