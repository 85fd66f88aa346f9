/* Takes a literal through the layers, cheapest first. Between queries the model satisfies all that
 * is posted. A layer says yes by moving it to satisfy the literal too, and no on a conflict among
 * constraints that the literal implies; otherwise it leaves all as it was for the next layer. */
#include "solver/path/layers.h"

#include "solver/path/boxes.h"
#include "solver/path/byte_sets.h"
#include "solver/path/lowering.h"
#include "solver/path/search.h"
#include "solver/path/simple.h"
#include "solver/path/wraps.h"
#include "support/ticks.h"
#include "support/tuning.h"

#include <assert.h>

/* For a literal that could be posted only in part. Returns false on a conflict. */
static bool watch_rest(PathSolver *solver, Literal literal) {
    Store *store = &solver->store;
    Halt reason = store->halt;
    bool may_wrap = store->may_wrap && reason == HALT_NEEDS_CASES && store->relates_variables &&
                    term_node(store->terms, literal.term)->size <= 2 * tuning.small_term;
    if (reason == HALT_GAVE_UP)
        store_roll_back(store, (Checkpoint){solver->start, 0});
    Checkpoint before_trial = store_checkpoint(store);
    store->halt = HALT_NONE;
    Term byte = solver->mode == PATH_MODE_DEFAULT ? term_only_byte(store->terms, literal.term) : 0;
    if ((byte ? post_byte_set(store, byte, literal) : post_by_trial(store, literal)) &&
        post_consequences(store))
        return true;
    if (store->halt == HALT_CONFLICT)
        return false;
    store_roll_back(store, before_trial);
    store->halt = reason;
    store_add_residual(store, literal);
    if (may_wrap)
        watch_wraps(store);
    return post_forced_wraps(store);
}

/* Posts as much of the literal as needs no cases, and the rest as a residual. Returns false on a
 * conflict or a wrong signedness. `simple` is the literal decoded, or NULL. */
static inline bool post_or_watch(PathSolver *solver, Literal literal, const Simple *simple) {
    Store *store = &solver->store;
    solver->start = store->trail.count;
    store->usable_facts = solver->posted;
    store->halt = HALT_NONE;
    store->narrowed.count = store->touched.count = 0;
    store->may_wrap = false;
    store->refused.x = NULL;
    if ((simple ? simple_post(store, simple) : post_literal(store, literal)) &&
        (!store->narrowed.count || post_consequences(store)))
        return true;
    return store->halt != HALT_CONFLICT && store->halt != HALT_SIGNEDNESS &&
           watch_rest(solver, literal);
}

static void change_signedness(PathSolver *solver);

/* Returns false on a conflict. */
static inline bool post(PathSolver *solver, Literal literal, const Simple *simple) {
    while (!post_or_watch(solver, literal, simple)) {
        if (solver->store.halt == HALT_CONFLICT)
            return false;
        store_roll_back(&solver->store, (Checkpoint){solver->start, 0});
        change_signedness(solver);
    }
    return true;
}

/* Posts a literal that the model already satisfies. */
static void post_satisfied(PathSolver *solver, Literal literal) {
    assert(store_satisfies(&solver->store, literal));
    post(solver, literal, NULL);
    solver->store.moves.count = 0;
    if (solver->mode != PATH_MODE_DEFAULT)
        boxes_collapse(&solver->store);
}

static bool follows_signedness(const IntVariable *variable, const IntVariable *example) {
    return variable && !variable->is_signedness_settled && variable->width == example->width &&
           variable->is_signed == example->is_signed;
}

/* Changes the signedness of the misread variable, and of those like it that nothing has settled.
 * If the path constrains any of them, its assumptions are posted anew. */
static void change_signedness(PathSolver *solver) {
    Store *store = &solver->store;
    IntVariable example = *store->misread;
    bool must_repost = false;
    FOR_EACH (variable, store->by_number)
        must_repost |=
            follows_signedness(*variable, &example) && store_constrains(store, *variable);
    if (must_repost)
        store_undo(store, 0);
    FOR_EACH (variable, store->by_number)
        if (follows_signedness(*variable, &example))
            store_flip_signedness(store, *variable);
    store->misread->is_signedness_settled = true;
    store->starts_signed[example.width] = !example.is_signed;
    if (!must_repost)
        return;
    size_t count = solver->posted;
    store->keeps_signedness = true;
    for (solver->posted = 0; solver->posted < count; solver->posted++) {
        Assumption *assumption = &solver->assumptions.items[solver->posted];
        assumption->trail_height = store->trail.count;
        if (!assumption->is_implied)
            post_satisfied(solver, assumption->literal);
    }
    store->keeps_signedness = false;
}

/* For a literal that was just posted. */
static Answer ask_boxes(PathSolver *solver, Literal literal) {
    Store *store = &solver->store;
    if (!boxes_matter(store, literal.term))
        return ANSWER_YES;
    store->layer = LAYER_BOXES;
    const TermNode *node = term_node(store->terms, literal.term);
    bool is_residual = store->halt != HALT_NONE;
    bool is_difference = store->halt == HALT_NEEDS_CASES && store->refused.x && node->op >= OP_EQ &&
                         node->op <= OP_SLT && term_node(store->terms, node->a)->width > 1;
    if (is_residual && !is_difference)
        return ANSWER_UNKNOWN;
    return boxes_admit(store, solver->mode, is_residual ? &store->refused : NULL) ? ANSWER_YES
                                                                                  : ANSWER_UNKNOWN;
}

/* The layers that reason in the store. Unless they say yes, they leave everything as it was. */
static inline Answer ask_store(PathSolver *solver, Literal literal, const Simple *simple) {
    Store *store = &solver->store;
    store->layer = LAYER_VALUE_SETS;
    Answer answer = !post(solver, literal, simple)      ? ANSWER_NO
                    : solver->mode != PATH_MODE_DEFAULT ? ask_boxes(solver, literal)
                                                        : search_model(store);
    if (ticks.is_in_solver) {
        ticks.is_in_solver = false;
        ticks_blame(store->terms, literal.term);
    }
    if (answer != ANSWER_YES)
        store_roll_back(store, (Checkpoint){solver->start, 0});
    store->moves.count = 0;
    return answer;
}

enum { LEAST_TOTAL_SIZE = 5 /* Three addends. */ };

static Slicer *slicer_of(PathSolver *solver) {
    if (!solver->slicer)
        solver->slicer = slicer_new(&solver->store, solver->mode);
    return solver->slicer;
}

Answer ask_slicer(PathSolver *solver, Literal literal, const SliceHelp *help) {
    solver->store.is_stuck_on_fields |= (term_node(solver->store.terms, literal.term)->traits &
                                         (TRAIT_HAS_FIELDS | TRAIT_SHIFTS)) != 0;
    return slicer_check(slicer_of(solver), solver->assumptions.items, solver->posted, literal,
                        help);
}

static bool is_wrapping_total(const Terms *terms, Term term) {
    const TermNode *node = term_node(terms, term);
    return node->kind == TERM_BINARY && (node->op == OP_ADD || node->op == OP_SUB) &&
           node->size >= LEAST_TOTAL_SIZE && node->most - node->least == width_mask(node->width);
}

/* To show that two such totals cannot differ, cases would try each way in which they wrap. */
static bool totals_cancel(PathSolver *solver, Literal literal) {
    const Terms *terms = solver->store.terms;
    const TermNode *node = term_node(terms, literal.term);
    if (solver->mode != PATH_MODE_DEFAULT || node->kind != TERM_BINARY || node->op != OP_EQ ||
        literal.allowed.low || literal.allowed.span ||
        !(is_wrapping_total(terms, node->a) || is_wrapping_total(terms, node->b)) ||
        !slicer_cancels(slicer_of(solver), solver->assumptions.items, solver->posted, literal))
        return false;
    solver->store.layer = LAYER_CASES;
    return true;
}

/* For a literal that the model does not satisfy. */
static inline Answer find_model(PathSolver *solver, Literal literal, const Simple *simple) {
    Store *store = &solver->store;
    store->layer = LAYER_VALUE_SETS;
    Answer answer = simple                           ? simple_probe(store, simple)
                    : totals_cancel(solver, literal) ? ANSWER_NO
                                                     : ANSWER_UNKNOWN;
    if (answer == ANSWER_UNKNOWN && solver->mode != PATH_MODE_SMT) {
        answer = ask_store(solver, literal, simple);
        store_undo(store, solver->start);
    }
    if (answer == ANSWER_UNKNOWN)
        answer = ask_slicer(solver, literal, NULL);
    return counted(solver, literal, store->layer, answer);
}

Answer solve_literal(PathSolver *solver, Literal literal) {
    assert(solver->posted == solver->assumptions.count);
    Simple simple;
    if (solver->mode == PATH_MODE_SMT)
        return find_model(solver, literal, NULL);
    bool is_simple = simple_decode(&solver->store, literal, &simple);
    if (is_simple ? simple_holds(&simple) : store_satisfies(&solver->store, literal))
        return counted(solver, literal, LAYER_MODEL, ANSWER_YES);
    return find_model(solver, literal, is_simple ? &simple : NULL);
}

void solve_both(PathSolver *solver, Literal literal, Answer answers[2]) {
    assert(solver->posted == solver->assumptions.count);
    Literal opposite = {literal.term, {!literal.allowed.low, 0}};
    if (solver->mode == PATH_MODE_SMT) {
        answers[1] = find_model(solver, literal, NULL);
        answers[0] = answers[1] == ANSWER_NO ? ANSWER_YES : find_model(solver, opposite, NULL);
        return;
    }
    Simple simple;
    bool is_simple = simple_decode(&solver->store, literal, &simple);
    bool holds = is_simple ? simple_holds(&simple) : store_satisfies(&solver->store, literal);
    if (is_simple && holds)
        simple_negate(&simple);
    answers[holds] = counted(solver, holds ? literal : opposite, LAYER_MODEL, ANSWER_YES);
    answers[!holds] = find_model(solver, holds ? opposite : literal, is_simple ? &simple : NULL);
}

/* Counts only what reaches Z3, unless `is_query`. */
static inline Answer settle(PathSolver *solver, Literal literal, bool is_query) {
    Store *store = &solver->store;
    Simple simple;
    Answer answer =
        ask_store(solver, literal, simple_decode(store, literal, &simple) ? &simple : NULL);
    if (answer != ANSWER_UNKNOWN) {
        solver->statistics->decided[store->layer] -= !is_query;
        return counted(solver, literal, store->layer, answer);
    }
    store->layer = LAYER_MODEL;
    answer = store_satisfies(store, literal) ? ANSWER_YES : ask_slicer(solver, literal, NULL);
    counted(solver, literal, store->layer, answer);
    if (answer == ANSWER_YES)
        post_satisfied(solver, literal);
    return answer;
}

Answer solve_and_post(PathSolver *solver, Literal literal) {
    assert(solver->posted == solver->assumptions.count);
    solver->start = 0;
    return solver->mode == PATH_MODE_SMT ? find_model(solver, literal, NULL)
                                         : settle(solver, literal, true);
}

bool post_pending_assumptions(PathSolver *solver) {
    for (; solver->posted < solver->assumptions.count; solver->posted++) {
        Assumption *assumption = &solver->assumptions.items[solver->posted];
        solver->start = solver->store.trail.count;
        if (!assumption->is_implied && solver->mode != PATH_MODE_SMT &&
            settle(solver, assumption->literal, false) != ANSWER_YES)
            return false;
        assumption->trail_height = solver->start;
    }
    return true;
}
