/* Takes each question through the layers, and keeps the stack of assumptions and their facts. */
#include "solver/path/layers.h"

#include "solver/path/boxes.h"
#include "solver/path/lowering.h"
#include "solver/path/search.h"

enum { MOST_FACT_DEPTH = 16 };

const char *const path_layer_names[LAYER_COUNT] = {"model", "value_sets", "order",
                                                   "cases", "boxes",      "z3"};

PathSolver *path_solver_new(Terms *terms, PathMode mode, PathStatistics *statistics) {
    PathSolver *solver = xcalloc(1, sizeof *solver);
    store_init(&solver->store, terms, mode == PATH_MODE_DEFAULT);
    solver->unsolved = SIZE_MAX;
    solver->mode = mode;
    solver->statistics = statistics;
    return solver;
}

void path_solver_free(PathSolver *solver) {
    if (!solver)
        return;
    slicer_free(solver->slicer);
    store_free(&solver->store);
    STACK_FREE(solver->assumptions);
    STACK_FREE(solver->unexplored);
    free(solver);
}

const Facts *path_facts(const PathSolver *solver) {
    return &solver->store.facts;
}

PathMark path_mark(PathSolver *solver) {
    return solver->assumptions.count;
}

void path_undo(PathSolver *solver, PathMark mark) {
    if (mark >= solver->assumptions.count)
        return;
    store_undo(&solver->store, solver->assumptions.items[mark].trail_height);
    solver->assumptions.count = mark;
    if (solver->unsolved >= mark)
        solver->unsolved = SIZE_MAX;
}

/* Records a term's value, and those of its operands that follow at a glance. */
static void publish(Store *store, Term term, uint64_t value, int depth) {
    const TermNode *node = term_node(store->terms, term), *a = term_node(store->terms, node->a);
    const TermNode *b = term_node(store->terms, node->b);
    if (node->kind != TERM_NOT)
        store_add_fact(store, term, value);
    if (depth == MOST_FACT_DEPTH)
        return;
    if (node->kind == TERM_NOT) {
        publish(store, node->a, !value, depth + 1);
    } else if (node->kind == TERM_ZEXT || node->kind == TERM_SEXT) {
        publish(store, node->a, value & width_mask(a->width), depth + 1);
    } else if (node->kind != TERM_BINARY) {
        return;
    } else if (b->kind == TERM_CONSTANT) {
        if (node->op == OP_ADD)
            publish(store, node->a, (value - b->value) & width_mask(a->width), depth + 1);
        else if (node->op == OP_EQ && (value || a->most - a->least == 1))
            publish(store, node->a, value ? b->value : a->most, depth + 1);
    } else if (node->width == 1 && node->op == (value ? OP_AND : OP_OR) && node->size < UINT8_MAX) {
        publish(store, node->a, value, depth + 1);
        publish(store, node->b, value, depth + 1);
    }
}

static void publish_pinned(Store *store) {
    FOR_EACH (cell, store->newly_pinned)
        if ((*cell)->variable)
            store_add_fact(store, (*cell)->variable, cell_bits(*cell));
}

/* Posts as much of the literal as needs no cases, and the rest as a residual. Returns false on a
 * conflict or a wrong signedness. */
static bool post_or_guard(Store *store, Literal literal) {
    Checkpoint start = store_checkpoint(store);
    store->newly_pinned.count = store->next_pinned = 0;
    store->halt = HALT_NONE;
    if (post_literal(store, literal) && post_pinned_differences(store))
        return true;
    if (store->halt == HALT_CONFLICT || store->halt == HALT_SIGNEDNESS)
        return false;
    if (store->halt == HALT_GAVE_UP)
        store_roll_back(store, start);
    store_add_residual(store, literal);
    return true;
}

static bool post_with_signedness(PathSolver *solver, Literal literal);

/* Posts a literal that the model already satisfies. */
static void post_satisfied(PathSolver *solver, Literal literal) {
    if (solver->mode == PATH_MODE_SMT)
        return;
    post_with_signedness(solver, literal);
    publish_pinned(&solver->store);
    if (solver->mode != PATH_MODE_DEFAULT)
        boxes_collapse(&solver->store);
}

static bool follows_signedness(const Cell *cell, const Cell *example) {
    return cell && !cell->is_signedness_settled && cell->width == example->width &&
           cell->is_signed == example->is_signed;
}

/* Changes the signedness of the misread variable, and of those like it that nothing has settled.
 * If the path constrains any of them, its assumptions are posted anew. */
static void change_signedness(PathSolver *solver) {
    Store *store = &solver->store;
    Cell example = *store->misread;
    bool must_repost = false;
    FOR_EACH (cell, store->by_variable)
        must_repost |= follows_signedness(*cell, &example) && store_constrains(store, *cell);
    if (must_repost)
        store_undo(store, 0);
    FOR_EACH (cell, store->by_variable)
        if (follows_signedness(*cell, &example))
            store_flip_signedness(store, *cell);
    store->misread->is_signedness_settled = true;
    store->starts_signed[example.width] = !example.is_signed;
    if (!must_repost)
        return;
    store->keeps_signedness = true;
    FOR_EACH (assumption, solver->assumptions) {
        assumption->trail_height = store->trail.count;
        if (!assumption->is_implied)
            post_satisfied(solver, assumption->literal);
        publish(store, assumption->literal.term, assumption->literal.arc.low, 0);
    }
    store->keeps_signedness = false;
    store->moves.count = 0;
}

/* Sets `start` to the trail's height before the literal. Returns false on a conflict. */
static bool post_with_signedness(PathSolver *solver, Literal literal) {
    Store *store = &solver->store;
    for (;; change_signedness(solver)) {
        solver->start = store->trail.count;
        store->refused.x = NULL;
        if (post_or_guard(store, literal))
            return true;
        if (store->halt == HALT_CONFLICT)
            return false;
        store_roll_back(store, (Checkpoint){solver->start, 0});
    }
}

static Answer ask_boxes(PathSolver *solver, Literal literal) {
    Store *store = &solver->store;
    if (!boxes_matter(store, literal.term))
        return ANSWER_YES;
    store->layer = LAYER_BOXES;
    const TermNode *node = term_node(store->terms, literal.term);
    bool is_residual = store->halt != HALT_NONE;
    bool is_comparison = store->halt == HALT_NEEDS_CASES && node->kind == TERM_BINARY &&
                         node->op >= OP_EQ && node->op <= OP_SLT &&
                         term_node(store->terms, node->a)->width > 1;
    if (is_residual && !(is_comparison && store->refused.x))
        return ANSWER_UNKNOWN;
    return boxes_admit(store, solver->mode, is_residual ? &store->refused : NULL) ? ANSWER_YES
                                                                                  : ANSWER_UNKNOWN;
}

/* The layers before Z3. Unless they say yes, they leave everything as it was. */
static Answer ask_store(PathSolver *solver, Literal literal, bool publishes) {
    Store *store = &solver->store;
    store->layer = LAYER_VALUE_SETS;
    Answer answer = ANSWER_NO;
    if (post_with_signedness(solver, literal)) {
        if (publishes)
            publish_pinned(store);
        answer = solver->mode != PATH_MODE_DEFAULT ? ask_boxes(solver, literal)
                 : store->moves.count              ? search_model(store)
                                                   : ANSWER_YES;
    }
    if (answer != ANSWER_YES)
        store_roll_back(store, (Checkpoint){solver->start, 0});
    store->moves.count = 0;
    return answer;
}

static Answer ask_z3(PathSolver *solver, Literal literal) {
    if (!solver->slicer)
        solver->slicer = slicer_new(&solver->store, solver->mode != PATH_MODE_SMT);
    return slicer_check(solver->slicer, &solver->assumptions, literal);
}

static inline Answer counted(PathSolver *solver, PathLayer layer, Answer answer) {
    solver->statistics->decided[layer]++;
    return answer;
}

/* Answers without any work, if it can. */
static inline bool is_answered(PathSolver *solver, Literal literal, Answer *answer) {
    const TermNode *node = term_node(solver->store.terms, literal.term);
    const Fact *fact = facts_find(&solver->store.facts, literal.term);
    if (solver->unsolved != SIZE_MAX)
        *answer = ANSWER_UNKNOWN;
    else if (fact || node->kind == TERM_CONSTANT)
        *answer = counted(
            solver, LAYER_MODEL,
            (Answer)arc_contains(literal.arc, node->width, fact ? fact->value : node->value));
    else
        return false;
    return true;
}

/* For a literal that the model does not satisfy. */
static Answer find_model(PathSolver *solver, Literal literal) {
    Answer answer =
        solver->mode == PATH_MODE_SMT ? ANSWER_UNKNOWN : ask_store(solver, literal, false);
    if (answer == ANSWER_YES)
        store_undo(&solver->store, solver->start);
    else if (answer == ANSWER_UNKNOWN)
        answer = ask_z3(solver, literal);
    return counted(solver, solver->store.layer, answer);
}

Answer check_literal(PathSolver *solver, Literal literal) {
    Answer answer;
    if (is_answered(solver, literal, &answer))
        return answer;
    if (solver->mode != PATH_MODE_SMT && store_satisfies(&solver->store, literal))
        return counted(solver, LAYER_MODEL, ANSWER_YES);
    return find_model(solver, literal);
}

static void push_assumption(PathSolver *solver, Literal literal, size_t start, bool is_implied) {
    PUSH(solver->assumptions, (Assumption){literal, start, is_implied});
    publish(&solver->store, literal.term, literal.arc.low, 0);
}

/* Assumes that a term has one value, if it can. */
static Answer assume(PathSolver *solver, Literal literal, bool is_known_feasible) {
    Store *store = &solver->store;
    bool is_baseline = solver->mode == PATH_MODE_SMT;
    solver->start = store->trail.count;
    Answer answer = !is_baseline        ? ask_store(solver, literal, true)
                    : is_known_feasible ? ANSWER_YES
                                        : ANSWER_UNKNOWN;
    if (answer == ANSWER_UNKNOWN) {
        store->layer = LAYER_MODEL;
        answer =
            !is_baseline && store_satisfies(store, literal) ? ANSWER_YES : ask_z3(solver, literal);
        counted(solver, store->layer, answer);
        if (answer == ANSWER_YES)
            post_satisfied(solver, literal);
        store->moves.count = 0;
    } else if (!is_known_feasible) {
        counted(solver, store->layer, answer);
    }
    if (answer == ANSWER_YES)
        push_assumption(solver, literal, solver->start, false);
    return answer;
}

static inline Literal literal_of(const PathSolver *solver, Term term, uint64_t value) {
    const TermNode *node = term_node(solver->store.terms, term);
    return node->kind == TERM_NOT ? (Literal){node->a, {!value, 0}} : (Literal){term, {value, 0}};
}

Answer path_check(PathSolver *solver, Term condition) {
    return check_literal(solver, literal_of(solver, condition, 1));
}

void path_check_both(PathSolver *solver, Term condition, Answer answers[2]) {
    Literal literal = literal_of(solver, condition, 1);
    if (is_answered(solver, literal, &answers[1])) {
        answers[0] = answers[1] == ANSWER_UNKNOWN ? ANSWER_UNKNOWN : (Answer)!answers[1];
    } else if (solver->mode == PATH_MODE_SMT) {
        answers[1] = find_model(solver, literal);
        answers[0] = answers[1] == ANSWER_NO ? ANSWER_YES
                                             : find_model(solver, literal_of(solver, condition, 0));
    } else {
        bool modelled = store_evaluate(&solver->store, literal.term) == literal.arc.low;
        answers[modelled] = counted(solver, LAYER_MODEL, ANSWER_YES);
        literal.arc.low ^= modelled;
        answers[!modelled] = find_model(solver, literal);
    }
}

static inline bool is_settled(const PathSolver *solver, Term term) {
    return facts_find(&solver->store.facts, term) ||
           term_node(solver->store.terms, term)->kind == TERM_CONSTANT;
}

void path_fix(PathSolver *solver, Term term, uint64_t value) {
    Literal literal = literal_of(solver, term, value);
    if (is_settled(solver, literal.term))
        return;
    if (solver->unsolved == SIZE_MAX) {
        if (assume(solver, literal, true) == ANSWER_YES)
            return;
        solver->unsolved = solver->assumptions.count;
    }
    push_assumption(solver, literal, solver->store.trail.count, false);
}

void path_note(PathSolver *solver, Term term, uint64_t value) {
    Literal literal = literal_of(solver, term, value);
    if (!is_settled(solver, literal.term))
        push_assumption(solver, literal, solver->store.trail.count, true);
}

Answer path_try(PathSolver *solver, Term condition) {
    Literal literal = literal_of(solver, condition, 1);
    Answer answer;
    return is_answered(solver, literal, &answer) ? answer : assume(solver, literal, false);
}
