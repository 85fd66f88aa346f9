#include "support/stop.h"

#include <time.h>

volatile sig_atomic_t stop_reason;

const char *stop_description(void) {
    static const char *const descriptions[] = {
        [STOP_NONE] = "not stopped",
        [STOP_TIMEOUT] = "the timeout was reached",
        [STOP_MEMORY] = "the memory limit was reached",
        [STOP_INTERRUPT] = "the run was interrupted",
    };
    return descriptions[stop_reason];
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
