#include "cli/cli.h"
#include "support/resources.h"
#include "support/tuning.h"

Parallelism parallelism_of(const Options *options) {
    int jobs = options->jobs ? options->jobs : resources_available().cores;
    uint64_t delay = options->jobs ? tuning.asked_worker_delay : tuning.worker_delay;
    return (Parallelism){jobs < MAX_JOBS ? jobs : MAX_JOBS, (double)delay / 1000,
                         options->max_memory};
}

/* Half of what there is. A shard that is given some of the cores leaves the others to other shards,
 * and so their part of the memory.  */
size_t default_memory(const Options *options) {
    Resources resources = resources_available();
    int jobs = options->jobs, sharers = options->shard.count && jobs ? resources.cores / jobs : 1;
    if (sharers > 1 && (uint32_t)sharers > options->shard.count)
        sharers = (int)options->shard.count;
    return resources.memory / 2 / (size_t)(sharers > 1 ? sharers : 1);
}
