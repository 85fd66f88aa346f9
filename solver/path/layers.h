/* The solver behind path_solver.h. Assumptions are posted to the store only when a question needs
 * them, so the last ones of a path, and a prefix that is replayed, cost next to nothing. */
#pragma once

#include "solver/path/slice.h"
#include "support/diagnostics.h"

struct PathSolver {
    Store store;
    AssumptionList assumptions;
    size_t posted;         /* So many of them are in the store, and the model satisfies them. */
    size_t start;          /* The trail's height before the literal in hand. */
    STACK(Term) published; /* The terms that have facts, oldest first. */
    PathMode mode;
    PathStatistics *statistics;
    Slicer *slicer;
    struct Auditor *auditor;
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

/* Traces an answer, and checks it under --self-check. */
void audit_answer(PathSolver *solver, Literal literal, PathLayer layer, Answer answer);

/* The same for a fact, which must follow from the assumptions. */
void audit_fact(PathSolver *solver, Term term, uint64_t value);

void auditor_free(struct Auditor *auditor);

static inline bool is_audited(void) {
    return __builtin_expect(diagnostics.self_check | diagnostics.trace, 0);
}

/* Every answer of a layer passes through here, while the model is still that of a yes. */
static inline Answer counted(PathSolver *solver, Literal literal, PathLayer layer, Answer answer) {
    solver->statistics->decided[layer]++;
    if (is_audited())
        audit_answer(solver, literal, layer, answer);
    return answer;
}
