/* One run of a case study in a child process, so that it starts with clean memory and can be ended
 * at any moment. */
#pragma once

#include "cli/studies/runner.h"

#include <sys/types.h>

typedef enum { TRIAL_FINISHED, TRIAL_TIMED_OUT, TRIAL_FAILED, TRIAL_INCOMPLETE } TrialEnd;

typedef struct {
    TrialEnd end;
    double seconds;
    Counters counters;
    char cause[400]; /* Why it failed or is incomplete. */
} TrialOutcome;

typedef struct {
    pid_t child; /* 0 if none is running. */
    int pipe;    /* Readable once the child is done. */
    double deadline;
} Trial;

/* Takes the settings, timeout and memory limit from the options. */
bool trial_start(Trial *trial, const StudyRunner *runner, const Study *study,
                 const Options *options, Error *error);

/* Ends the child if it is still running, which counts as a timeout. */
TrialOutcome trial_finish(Trial *trial);
