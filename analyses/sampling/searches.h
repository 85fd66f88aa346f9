/* A search says which way a sample goes at each fork. */
#pragma once

#include "analyses/sampling/tree.h"
#include "support/random.h"

typedef enum { SEARCH_MCTS, SEARCH_RL, SEARCH_MC, SEARCH_EXHAUSTIVE, SEARCH_COUNT } SearchKind;

typedef struct {
    double exploration; /* MCTS's c. */
    double epsilon;     /* How much of what rl learns goes by quality, and not to the best alone. */
    double history;     /* How much of a probability survives a round of rl. */
} SearchTuning;

typedef struct {
    SearchTuning parameters;
    Random random;
    uint64_t samples;
    STACK(uint32_t) open; /* The indices of the fork's edges that may be taken. Never empty. */
} SearchState;

typedef struct {
    /* At the fork below `above`, which earlier samples have met: one of the open indices. */
    uint32_t (*choose)(SearchState *state, const Edge *above);
    /* At a fork that none has met: an index below `count`. */
    uint32_t (*roll_out)(SearchState *state, uint32_t count);
    bool needs_pruning;
} SearchPolicy;

extern const char *const search_names[SEARCH_COUNT];
extern const SearchPolicy searches[SEARCH_COUNT];
