#include "lazyinit/settings.h"

const char *const strategy_names[STRATEGY_COUNT] = {
    [STRATEGY_PLI] = "PLI",           [STRATEGY_LISSA] = "LISSA",
    [STRATEGY_LISSAM] = "LISSAM",     [STRATEGY_LISSANOSB] = "LISSANOSB",
    [STRATEGY_LIHYBRID] = "LIHYBRID", [STRATEGY_IFREPOK] = "IFREPOK",
    [STRATEGY_DRIVER] = "DRIVER",
};

void counters_add(Counters *sum, const Counters *more) {
    sum->paths += more->paths;
    sum->invalid_paths += more->invalid_paths;
    sum->heap.queries += more->heap.queries;
    sum->heap.cache_hits += more->heap.cache_hits;
    sum->heap.candidates += more->heap.candidates;
    sum->heap.seconds += more->heap.seconds;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        sum->path.decided[layer] += more->path.decided[layer];
}
