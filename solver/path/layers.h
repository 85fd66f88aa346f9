/* The solver behind path_solver.h. Assumptions are posted to the store only when a question needs
 * them, so the last ones of a path, and a prefix that is replayed, cost next to nothing. */
#pragma once

#include "solver/path/slice.h"

struct PathSolver {
    Store store;
    AssumptionList assumptions;
    size_t posted;         /* So many of them are in the store, and the model satisfies them. */
    size_t start;          /* The trail's height before the literal in hand. */
    STACK(Term) published; /* The terms that have facts, oldest first. */
    PathMode mode;
    PathStatistics *statistics;
    Slicer *slicer;
    STACK(WrappedInterval) unexplored; /* Scratch for path_values. */
};

bool post_pending_assumptions(PathSolver *solver);

/* False if a stop kept it from finding a model. The functions below need it to be true. */
static inline bool catch_up(PathSolver *solver) {
    return solver->posted == solver->assumptions.count || post_pending_assumptions(solver);
}

/* Looks for a model that also satisfies the literal. */
Answer solve_literal(PathSolver *solver, Literal literal);

/* Whether the literal can be false, and true. Its term is a condition. */
void solve_both(PathSolver *solver, Literal literal, Answer answers[2]);

/* Like solve_literal, but on yes the literal stays posted, from trail height `start` on. */
Answer solve_and_post(PathSolver *solver, Literal literal);

/* On yes, the model satisfies the literal, or a fact does. */
Answer check_literal(PathSolver *solver, Literal literal);

static inline Answer counted(PathSolver *solver, PathLayer layer, Answer answer) {
    solver->statistics->decided[layer]++;
    return answer;
}
