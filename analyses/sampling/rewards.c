#include "analyses/sampling/rewards.h"

static double decisions(const Machine *machine) {
    return (double)machine_costs(machine).symbolic_branches;
}

static double branches(const Machine *machine) {
    return (double)machine_costs(machine).branches;
}

static double instructions(const Machine *machine) {
    return (double)machine_costs(machine).instructions;
}

static double bytes(const Machine *machine) {
    return (double)machine_costs(machine).bytes;
}

static double cost(const Machine *machine) {
    return (double)(int64_t)machine_costs(machine).cost;
}

const char *const reward_names[REWARD_COUNT] = {
    [REWARD_DECISIONS] = "decisions",
    [REWARD_BRANCHES] = "branches",
    [REWARD_INSTRUCTIONS] = "instructions",
    [REWARD_BYTES] = "bytes",
    [REWARD_COST] = "cost",
};

const Reward rewards[REWARD_COUNT] = {
    [REWARD_DECISIONS] = {"symbolic decisions", decisions},
    [REWARD_BRANCHES] = {"branches", branches},
    [REWARD_INSTRUCTIONS] = {"instructions", instructions},
    [REWARD_BYTES] = {"bytes allocated", bytes},
    [REWARD_COST] = {"units of lh_cost", cost},
};
