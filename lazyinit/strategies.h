/* The ways to keep a path's input valid. They all find the same failures, and differ in how early
 * they drop an invalid input. Code asks this table what a strategy does, never which one it is. */
#pragma once

#include "solver/heap/techniques.h"

typedef enum {
    STRATEGY_PLI,
    STRATEGY_LISSA,
    STRATEGY_LISSAM,
    STRATEGY_LISSANOSB,
    STRATEGY_LIHYBRID,
    STRATEGY_IFREPOK,
    STRATEGY_DRIVER,
    STRATEGY_COUNT
} Strategy;

extern const char *const strategy_names[STRATEGY_COUNT];

/* What is asked before a link gets a value. */
typedef enum {
    PRUNE_NOTHING,
    PRUNE_RESOLVED_PART, /* Do the invariants reject before they read anything that is open? */
    PRUNE_SHAPES,        /* Has the input a valid completion, with any scalars? */
    PRUNE_EXACTLY,       /* Has it one that meets the path's conditions? Asked at branches too. */
} Pruning;

typedef struct {
    Pruning pruning;
    bool caches_shapes;         /* Answers are kept by canonical form. */
    bool runs_invariants_first; /* As part of the path, before the entry. */
    bool is_driven;             /* The user's driver builds the first argument. */
    TechniqueSet disabled;
} StrategyTraits;

extern const StrategyTraits strategy_traits[STRATEGY_COUNT];
