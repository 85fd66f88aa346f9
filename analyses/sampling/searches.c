#include "analyses/sampling/searches.h"

#include <math.h>

enum { SAMPLES_IN_ROUND = 100 };

static uint32_t any_open(SearchState *state, const Edge *above) {
    (void)above;
    return state->open.items[random_below(&state->random, (uint32_t)state->open.count)];
}

static uint32_t any_new(SearchState *state, uint32_t count) {
    return random_below(&state->random, count);
}

static uint32_t first_open(SearchState *state, const Edge *above) {
    (void)above;
    return state->open.items[0];
}

static uint32_t first_new(SearchState *state, uint32_t count) {
    (void)state, (void)count;
    return 0;
}

static double mean_reward(const Edge *edge) {
    return edge->visits ? edge->total / (double)edge->visits : 0;
}

/* An edge with no visit scores highest, and ties are broken at random. */
static uint32_t highest_bound(SearchState *state, const Edge *above) {
    double spread = 2 * log((double)above->visits), highest = -INFINITY;
    uint32_t chosen = state->open.items[0], ties = 0;
    FOR_EACH (index, state->open) {
        const Edge *edge = &above->fork->edges[*index];
        double score = INFINITY;
        if (edge->visits)
            score = mean_reward(edge) +
                    state->parameters.exploration * sqrt(spread / (double)edge->visits);
        if (score > highest) {
            highest = score;
            ties = 0;
        }
        if (score == highest && (++ties == 1 || random_below(&state->random, ties) == 0))
            chosen = *index;
    }
    return chosen;
}

/* An edge that no sample has taken is presumed as good as its parent. */
static double quality(const Edge *above, uint32_t index) {
    const Edge *edge = &above->fork->edges[index];
    return mean_reward(edge->visits ? edge : above);
}

/* The qualities have not changed since the fork was last visited, so the rounds that have ended
 * since then can all be applied now. */
static void reinforce(const SearchTuning *parameters, const Edge *above, uint64_t rounds) {
    TreeFork *fork = above->fork;
    double sum = 0, best = -INFINITY, ties = 0;
    for (uint32_t i = 0; i < fork->count; i++) {
        sum += fmax(quality(above, i), 0);
        best = fmax(best, quality(above, i));
    }
    for (uint32_t i = 0; i < fork->count; i++)
        ties += quality(above, i) == best;
    double kept = pow(parameters->history, (double)rounds);
    for (uint32_t i = 0; i < fork->count; i++) {
        double share = sum > 0 ? fmax(quality(above, i), 0) / sum : 1.0 / fork->count;
        double goal = parameters->epsilon * share +
                      (1 - parameters->epsilon) * (quality(above, i) == best) / ties;
        fork->edges[i].probability = (float)(kept * fork->edges[i].probability + (1 - kept) * goal);
    }
}

static uint32_t by_probability(SearchState *state, const Edge *above) {
    TreeFork *fork = above->fork;
    uint64_t round = 1 + state->samples / SAMPLES_IN_ROUND;
    if (!fork->round)
        for (uint32_t i = 0; i < fork->count; i++)
            fork->edges[i].probability = 1.0F / (float)fork->count;
    else if (fork->round < round)
        reinforce(&state->parameters, above, round - fork->round);
    fork->round = round;
    double sum = 0;
    FOR_EACH (index, state->open)
        sum += fork->edges[*index].probability;
    double point = random_fraction(&state->random) * sum;
    FOR_EACH (index, state->open) {
        point -= fork->edges[*index].probability;
        if (point < 0)
            return *index;
    }
    return any_open(state, above);
}

const char *const search_names[SEARCH_COUNT] = {
    [SEARCH_MCTS] = "mcts",
    [SEARCH_RL] = "rl",
    [SEARCH_MC] = "mc",
    [SEARCH_EXHAUSTIVE] = "exhaustive",
};

const SearchPolicy searches[SEARCH_COUNT] = {
    [SEARCH_MCTS] = {.choose = highest_bound, .roll_out = any_new},
    [SEARCH_RL] = {.choose = by_probability, .roll_out = any_new},
    [SEARCH_MC] = {.choose = any_open, .roll_out = any_new},
    [SEARCH_EXHAUSTIVE] = {.choose = first_open, .roll_out = first_new, .needs_pruning = true},
};
