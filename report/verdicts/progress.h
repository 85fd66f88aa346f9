/* One line on standard error that shows how a long check is going, if that is a terminal. */
#pragma once

#include "analyses/check/check.h"

typedef struct {
    double start;
    bool is_wanted, is_shown;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, const InputSpace *space, const Counters *counters);
void progress_clear(Progress *progress);
