#include "lazyinit/strategies.h"

const char *const strategy_names[STRATEGY_COUNT] = {
    [STRATEGY_PLI] = "PLI",           [STRATEGY_LISSA] = "LISSA",
    [STRATEGY_LISSAM] = "LISSAM",     [STRATEGY_LISSANOSB] = "LISSANOSB",
    [STRATEGY_LIHYBRID] = "LIHYBRID", [STRATEGY_IFREPOK] = "IFREPOK",
    [STRATEGY_DRIVER] = "DRIVER",
};

const StrategyTraits strategy_traits[STRATEGY_COUNT] = {
    [STRATEGY_PLI] = {.pruning = PRUNE_EXACTLY},
    [STRATEGY_LISSA] = {.pruning = PRUNE_SHAPES},
    [STRATEGY_LISSAM] = {.pruning = PRUNE_SHAPES, .caches_shapes = true},
    [STRATEGY_LISSANOSB] = {.pruning = PRUNE_SHAPES, .disabled = 1U << TECHNIQUE_SYMMETRY},
    [STRATEGY_LIHYBRID] = {.pruning = PRUNE_RESOLVED_PART},
    [STRATEGY_IFREPOK] = {.pruning = PRUNE_NOTHING, .runs_invariants_first = true},
    [STRATEGY_DRIVER] = {.pruning = PRUNE_NOTHING, .is_driven = true},
};
