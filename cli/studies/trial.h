/* One run of a case study in a child process, so that it starts with clean memory and can be ended
 * at any moment. */
#pragma once

#include "cli/studies/runner.h"
#include "support/child.h"

typedef enum { TRIAL_FINISHED, TRIAL_TIMED_OUT, TRIAL_FAILED, TRIAL_INCOMPLETE } TrialEnd;

typedef struct {
    TrialEnd end;
    double seconds;
    Counters counters;
    char cause[400]; /* Why it failed or is incomplete. */
} TrialOutcome;

/* Takes the settings and the memory limit from the options. */
bool trial_start(Child *child, const StudyRunner *runner, const Study *study,
                 const Options *options, Error *error);

/* Ends the child if it is still running, which counts as a timeout. */
TrialOutcome trial_finish(Child *child);
