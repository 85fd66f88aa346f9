#include "tests/support/heap_walks.h"

#include "support/diagnostics.h"

enum {
    WALK_MOVES = 40,
    PLAIN_BUDGET = 4000,
    BRUTE_FORCE_BUDGET = 300,
    MOST_TOO_HARD = 3, /* In one walk, which then ends. */
    TERM_VALUES = 8,   /* No term that is drawn reaches this. */
};

typedef struct {
    PlainSolver *solver;
    bool is_exact;
    TermSource *random;
    WalkCounts *counts;
    HeapWalk walk;
    STACK(size_t) before; /* For each decision, how many the solver had until then. */
    unsigned too_hard;
} Walker;

static Answer ask(Walker *walker, bool wants_pool_object) {
    PlainQuery query = {.ignores_conditions = !walker->is_exact,
                        .wants_pool_object = wants_pool_object,
                        .budget = PLAIN_BUDGET};
    Answer answer = plain_solve(walker->solver, query);
    if (answer == ANSWER_UNKNOWN) {
        walker->too_hard++;
        walker->counts->too_hard++;
        return answer;
    }
    ++*(answer == ANSWER_YES ? &walker->counts->yes : &walker->counts->no);
    if (draw_below(walker->random, 4))
        return answer;
    query.is_brute_force = true;
    query.budget = BRUTE_FORCE_BUDGET;
    Answer second = plain_solve(walker->solver, query);
    if (second != ANSWER_UNKNOWN && second != answer)
        internal_error("the plain algorithm and brute force disagree");
    walker->counts->by_brute_force += second == answer;
    return answer;
}

static Answer ask_whole(Walker *walker, WalkStepKind kind) {
    Answer answer = ask(walker, kind == STEP_POOLS);
    WalkStep step = {.kind = kind};
    if (answer == ANSWER_YES)
        PUSH(step.valid, 1);
    if (answer != ANSWER_UNKNOWN)
        PUSH(walker->walk, step);
    return answer;
}

static void suppose(PlainSolver *solver, const WalkStep *subject, uint64_t value) {
    Terms *terms = solver->layout->terms;
    if (!subject->term) {
        plain_bind(solver, subject->slot, value);
        return;
    }
    Term constant = term_constant(terms, term_node(terms, subject->term)->width, value);
    plain_assume(solver, term_binary(terms, OP_EQ, subject->term, constant));
}

static void decide(Walker *walker, const WalkStep *subject, uint64_t value) {
    PUSH(walker->before, walker->solver->decisions.count);
    suppose(walker->solver, subject, value);
    PUSH(walker->walk, (WalkStep){.kind = subject->term ? STEP_ASSUME : STEP_BIND,
                                  .slot = subject->slot,
                                  .term = subject->term,
                                  .value = value});
}

static void go_back(Walker *walker, size_t depth) {
    plain_undo(walker->solver, walker->before.items[depth]);
    walker->before.count = depth;
    PUSH(walker->walk, (WalkStep){.kind = STEP_UNDO, .value = depth});
}

static void step_free(WalkStep *step) {
    STACK_FREE(step->offered);
    STACK_FREE(step->valid);
}

/* Asks about each value on offer, and takes a valid one. It may be taken with no question. */
static void ask_and_decide(Walker *walker, WalkStep step) {
    size_t count = walker->solver->decisions.count;
    Answer answer = ANSWER_NO;
    for (size_t i = 0; i < step.offered.count && answer != ANSWER_UNKNOWN; i++) {
        suppose(walker->solver, &step, step.offered.items[i]);
        answer = ask(walker, false);
        plain_undo(walker->solver, count);
        if (answer == ANSWER_YES)
            PUSH(step.valid, step.offered.items[i]);
    }
    if (answer == ANSWER_UNKNOWN) {
        step_free(&step);
        return;
    }
    if (!step.valid.count)
        internal_error("the plain solver finds a completion, but no value for a part of it");
    /* The last value is the likeliest to be a fresh object. */
    size_t taken = draw_below(walker->random, step.valid.count + 1);
    uint64_t value = taken < step.valid.count ? step.valid.items[taken] : TOP(step.valid);
    if (draw_below(walker->random, 8) && (walker->is_exact || !step.term))
        PUSH(walker->walk, step);
    else
        step_free(&step);
    decide(walker, &step, value);
}

/* An open link, or an int, of an object that has been met; NO_SLOT if there is none. */
static uint32_t draw_slot(Walker *walker, bool is_link) {
    const Layout *layout = walker->solver->layout;
    uint32_t chosen = NO_SLOT, seen = 0;
    for (uint32_t slot = 0; slot < layout->slots.count; slot++) {
        const Field *field = layout->slots.items[slot].field;
        if (!plain_is_open(walker->solver, slot) || field->is_link != is_link)
            continue;
        bool is_worth_asking =
            !is_link ? field->bit_width == 32
                     : field->target_count > 1 || field->targets[0].kind == TARGET_SHAPE;
        if (is_worth_asking && draw_below(walker->random, ++seen) == 0)
            chosen = slot;
    }
    return chosen;
}

static Term draw_term(Walker *walker) {
    const Layout *layout = walker->solver->layout;
    Term left = layout->slots.items[draw_slot(walker, false)].variable;
    Term right = draw_below(walker->random, 2)
                     ? layout->slots.items[draw_slot(walker, false)].variable
                     : term_constant(layout->terms, 32, draw_below(walker->random, 3));
    static const Operator operators[] = {OP_EQ, OP_EQ, OP_SLT, OP_SLT, OP_ADD};
    return term_binary(layout->terms, operators[draw_below(walker->random, COUNT_OF(operators))],
                       left, right);
}

static void decide_term(Walker *walker) {
    PlainSolver *solver = walker->solver;
    WalkStep step = {.kind = STEP_FILTER_TERM, .term = draw_term(walker)};
    bool is_condition = term_node(solver->layout->terms, step.term)->width == 1;
    size_t count = solver->decisions.count;
    for (uint64_t value = 0; value < (is_condition ? 2 : TERM_VALUES); value++) {
        suppose(solver, &step, value);
        PlainQuery query = {.ignores_heap = true, .budget = UINT32_MAX};
        if (plain_solve(solver, query) == ANSWER_YES)
            PUSH(step.offered, value);
        plain_undo(solver, count);
    }
    if (!is_condition && draw_below(walker->random, 2))
        step.kind = STEP_TERM_VALUES;
    if (step.offered.count > 1)
        ask_and_decide(walker, step);
    else
        step_free(&step);
}

static void decide_link(Walker *walker, uint32_t slot) {
    WalkStep step = {.kind = STEP_FILTER_LINK, .slot = slot};
    plain_values(walker->solver, slot, &step.offered);
    ask_and_decide(walker, step);
}

/* Null is always on offer, though it may leave no completion. */
static void check_a_guess(Walker *walker, uint32_t slot) {
    const Field *link = walker->solver->layout->slots.items[slot].field;
    if (link->targets[0].kind != TARGET_CONSTANT || link->targets[0].guard)
        return;
    decide(walker, &(WalkStep){.slot = slot}, link->targets[0].offset);
    ask_whole(walker, STEP_CHECK);
    go_back(walker, walker->before.count - 1);
}

static void move(Walker *walker) {
    uint32_t slot = draw_slot(walker, true);
    size_t depth = walker->before.count;
    uint64_t draw = draw_below(walker->random, 32);
    if (depth && (slot == NO_SLOT || draw < 5))
        go_back(walker, draw_below(walker->random, depth));
    else if (slot == NO_SLOT || draw < 11)
        decide_term(walker);
    else if (draw < 13)
        check_a_guess(walker, slot);
    else if (draw < 14)
        ask_whole(walker, STEP_POOLS);
    else
        decide_link(walker, slot);
}

HeapWalk heap_walk_draw(PlainSolver *solver, bool is_exact, TermSource *random,
                        WalkCounts *counts) {
    Walker walker = {solver, is_exact, random, counts, .too_hard = 0};
    size_t count = solver->decisions.count;
    if (ask_whole(&walker, STEP_CHECK) == ANSWER_YES)
        for (unsigned i = 0; i < WALK_MOVES && walker.too_hard < MOST_TOO_HARD; i++)
            move(&walker);
    plain_undo(solver, count);
    STACK_FREE(walker.before);
    return walker.walk;
}

void heap_walk_free(HeapWalk *walk) {
    FOR_EACH (step, *walk)
        step_free(step);
    STACK_FREE(*walk);
}
