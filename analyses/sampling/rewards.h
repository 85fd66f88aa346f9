/* A reward is what a path costs. */
#pragma once

#include "machine/run/machine.h"

typedef enum {
    REWARD_DECISIONS,
    REWARD_BRANCHES,
    REWARD_INSTRUCTIONS,
    REWARD_BYTES,
    REWARD_COST,
    REWARD_COUNT
} RewardKind;

typedef struct {
    const char *unit;
    double (*measure)(const Machine *machine); /* At the end of the path. */
} Reward;

extern const char *const reward_names[REWARD_COUNT];
extern const Reward rewards[REWARD_COUNT];
