/* Random walks over partial inputs, such as an explorer takes: the decisions, the questions on the
 * way, and the plain solver's answers. A walk is drawn once, and many solvers can be put through
 * it. */
#pragma once

#include "tests/support/plain_solver.h"
#include "tests/support/random_terms.h"

typedef enum {
    STEP_BIND,   /* Decides that `slot` is `value`. */
    STEP_ASSUME, /* Decides that `term` is `value`. */
    STEP_UNDO,   /* Goes back to when `value` decisions had been made. */
    /* The questions. */
    STEP_CHECK,       /* Is there a completion? `valid` holds 1 if so. */
    STEP_POOLS,       /* Likewise, with a pool object. */
    STEP_FILTER_LINK, /* Which values can `slot` have? */
    STEP_FILTER_TERM, /* Which of `offered` can `term` have? */
    STEP_TERM_VALUES, /* Which values can it have? */
} WalkStepKind;

typedef struct {
    WalkStepKind kind;
    uint32_t slot;
    Term term;
    uint64_t value;
    ValueList offered, valid;
} WalkStep;

typedef STACK(WalkStep) HeapWalk;

typedef struct {
    unsigned long yes, no, too_hard, by_brute_force;
} WalkCounts;

/* `solver` has only the parameters' own objects decided, and is left so. Unless `is_exact`, the
 * answers ignore conditions. Questions that the plain solver finds too hard are left out. */
HeapWalk heap_walk_draw(PlainSolver *solver, bool is_exact, TermSource *random, WalkCounts *counts);
void heap_walk_free(HeapWalk *walk);
