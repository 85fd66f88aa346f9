#include "report/verdicts/progress.h"

#include "support/stop.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double quiet_seconds = 0.5;

Progress progress_start(void) {
    return (Progress){.start = clock_seconds(), .is_wanted = isatty(STDERR_FILENO)};
}

void progress_show(Progress *progress, const InputSpace *space, const Counters *counters) {
    double seconds = clock_seconds() - progress->start;
    if (!progress->is_wanted || seconds < quiet_seconds)
        return;
    fprintf(stderr, "\r%.30s: scope %d, %" PRIu64 " paths, %.0f s\033[K", space->entry->name,
            space->scope, counters->paths, seconds);
    progress->is_shown = true;
}

void progress_clear(Progress *progress) {
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
