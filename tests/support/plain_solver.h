/* Two oracles for the heap solver, over invariants that run natively: the LISSA paper's plain
 * algorithm, which decides each field as the invariant reads it, and brute force, which decides
 * all of them first. Of the engine they use only the layout, as data, and the evaluation of terms.
 */
#pragma once

#include "machine/input/layout.h"
#include "solver/path/path_solver.h"

typedef void *InputWatcher(void *place);

typedef struct {
    bool (*invariant)(uint64_t root, uint64_t limit, uint64_t other);
    void (*start_run)(InputWatcher *watcher);
} NativeInvariant;

typedef struct {
    enum { PLAIN_LINK, PLAIN_CONDITION, PLAIN_GUARD, PLAIN_SCALAR } kind;
    uint32_t slot;
    uint64_t value; /* A term, for a condition or a guard. */
} PlainDecision;

typedef struct {
    const Layout *layout;
    NativeInvariant native;
    uint32_t max_pool_objects;
    STACK(PlainDecision) decisions;
    uint64_t *values;   /* By slot. */
    uint32_t *links_to; /* By object. */
} PlainSolver;

typedef struct {
    bool is_brute_force;
    bool ignores_conditions; /* But not guards. */
    bool ignores_heap;       /* Asks only whether the conditions can hold. */
    bool wants_pool_object;
    unsigned budget; /* Of decisions, past which the answer is unknown. */
} PlainQuery;

/* It starts with nothing decided, not even the parameters. */
void plain_init(PlainSolver *solver, const Layout *layout, NativeInvariant native,
                uint32_t max_pool_objects);
void plain_free(PlainSolver *solver);

/* Whether the slot is an undecided field of an object that has been met. */
bool plain_is_open(const PlainSolver *solver, uint32_t slot);

/* Appends a scalar's domain, or a link's targets with the first object of each that is not met. */
void plain_values(const PlainSolver *solver, uint32_t slot, ValueList *values);

void plain_bind(PlainSolver *solver, uint32_t slot, Address value);
void plain_assume(PlainSolver *solver, Term condition);

/* Back to when there were `count` decisions. */
void plain_undo(PlainSolver *solver, size_t count);

Answer plain_solve(PlainSolver *solver, PlainQuery query);
