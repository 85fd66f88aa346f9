#include "parallel/parallelism.h"

size_t default_memory(Resources resources, int jobs, Shard shard) {
    size_t at_once = jobs ? (size_t)(resources.cores / jobs) : 1;
    if (at_once > shard.count)
        at_once = shard.count;
    return resources.memory / 2 / (at_once ? at_once : 1);
}
