#include "cli/cli.h"
#include "support/resources.h"
#include "support/tuning.h"

Parallelism parallelism_of(const Options *options) {
    int jobs = options->jobs ? options->jobs : resources_available().cores;
    uint64_t delay = options->jobs ? tuning.asked_worker_delay : tuning.worker_delay;
    return (Parallelism){jobs < MAX_JOBS ? jobs : MAX_JOBS, (double)delay / 1000,
                         options->max_memory};
}
