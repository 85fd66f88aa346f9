#include "lazyinit/settings.h"

void counters_add(Counters *sum, const Counters *more) {
    sum->paths += more->paths;
    sum->invalid_paths += more->invalid_paths;
    sum->bounded_runs += more->bounded_runs;
    sum->endless_runs += more->endless_runs;
    sum->postponed_runs += more->postponed_runs;
    sum->heap.queries += more->heap.queries;
    sum->heap.cache_hits += more->heap.cache_hits;
    sum->heap.candidates += more->heap.candidates;
    sum->heap.seconds += more->heap.seconds;
    for (int technique = 0; technique < TECHNIQUE_COUNT; technique++) {
        sum->heap.techniques[technique].work += more->heap.techniques[technique].work;
        sum->heap.techniques[technique].gain += more->heap.techniques[technique].gain;
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        sum->path.decided[layer] += more->path.decided[layer];
}
