/* The part of the path tree that samples have met.
 *
 * A turn is one choice at one decision, as a small number. A sample adds a single edge, with the
 * rest of its path as a string of turns, mostly a byte each. That string becomes forks only as
 * later samples follow it. An edge is closed once every path below it has ended, and then its forks
 * are freed, apart from the first few levels, which the reports draw. */
#pragma once

#include "lazyinit/explorer.h"

enum { KEPT_LEVELS = 5 };

typedef uint32_t Turn;
typedef STACK(Turn) TurnList;

/* Where a decision is made. */
typedef struct {
    const Function *function; /* NULL for the choice of an argument. */
    const Instruction *instruction;
    bool is_branch;  /* On symbolic data. */
    bool is_negated; /* The branch's first choice leads to its second target. */
} DecisionSite;

/* The turns of one decision have consecutive numbers. */
typedef struct {
    DecisionSite site;
    Choice choice;
    uint32_t index, count;
} TurnInfo;

typedef struct TreeFork TreeFork;

typedef struct {
    char *turns; /* What follows it: up to `fork` if there is one, else to the end. May be NULL. */
    TreeFork *fork;
    uint64_t visits;
    double total, best; /* Of the rewards. */
    float probability;  /* For the search to use. */
    bool is_tried, is_closed;
} Edge;

struct TreeFork {
    Turn first;
    uint32_t count;
    uint64_t round; /* For the search to use. */
    Edge edges[];
};

/* Edges from the root down, and the turns that lead to each but the root. */
typedef struct {
    STACK(Edge *) edges;
    TurnList turns;
} Route;

typedef struct {
    Edge root;
    bool keeps_closed;
    STACK(TurnInfo) turns;
    struct DecisionEntry *decisions;
    STACK(uint64_t) key;
    Arena arena;
} Tree;

void tree_free(Tree *tree);

/* The turn of the first choice. */
Turn tree_decision(Tree *tree, DecisionSite site, const ChoiceList *choices);

static inline const TurnInfo *turn_info(const Tree *tree, Turn turn) {
    return &tree->turns.items[turn];
}

/* Reads the next of an edge's turns. False at their end. */
bool turns_next(const char **turns, Turn *turn);

/* Gives an untried edge the rest of its path. Returns whether there is a fork in it. */
bool tree_attach(const Tree *tree, Edge *edge, const Turn *turns, size_t count);

/* The first fork below a tried edge, or NULL if the path ends without one. */
TreeFork *tree_fork(const Tree *tree, Edge *edge);

/* The route, and what follows it if that is not a fork yet, down to the end of the path. */
void route_complete(const Tree *tree, Route *route);

void route_extend(Route *route, TreeFork *fork, uint32_t index);
void route_reward(const Route *route, double reward);

/* Closes the last edge and each that this leaves with nothing open, and drops them from the route.
 */
void route_close(const Tree *tree, Route *route);

void route_free(Route *route);
