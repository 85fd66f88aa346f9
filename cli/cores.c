#include "cli/cli.h"

#include <sched.h>

/* Workers cost a few milliseconds each, so a short search does better without. */
static const double default_delay = 0.2, asked_delay = 0.01;

Parallelism parallelism_of(const Options *options) {
    if (options->jobs)
        return (Parallelism){options->jobs, asked_delay, options->max_memory};
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (Parallelism){cores < MAX_JOBS ? cores : MAX_JOBS, default_delay, options->max_memory};
}
