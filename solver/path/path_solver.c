/* The stack of assumptions, and their facts. */
#include "solver/path/auditor.h"
#include "solver/path/layers.h"

#include <assert.h>
#include <string.h>

const char *const path_layer_names[LAYER_COUNT] = {"model", "value_sets", "order",
                                                   "cases", "boxes",      "z3"};

PathSolver *path_solver_new(Terms *terms, PathMode mode, PathStatistics *statistics) {
    PathSolver *solver = xcalloc(1, sizeof *solver);
    solver->assumes_any_hash = mode == PATH_MODE_ANY_HASH;
    mode = solver->assumes_any_hash ? PATH_MODE_DEFAULT : mode;
    solver->delegated_traits = mode == PATH_MODE_DEFAULT ? TRAIT_HASHES | TRAIT_RELATES_PIECES : 0;
    store_init(&solver->store, terms, mode == PATH_MODE_DEFAULT);
    solver->mode = mode;
    solver->statistics = statistics;
    return solver;
}

void path_solver_free(PathSolver *solver) {
    if (!solver)
        return;
    end_delegation(solver);
    slicer_free(solver->slicer);
    auditor_release(solver->auditor);
    store_free(&solver->store);
    STACK_FREE(solver->assumptions);
    STACK_FREE(solver->published);
    STACK_FREE(solver->unexplored);
    STACK_FREE(solver->elusive);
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
    const Assumption *first = &solver->assumptions.items[mark];
    for (size_t i = first->fact_height; i < solver->published.count; i++)
        solver->store.facts.by_term[solver->published.items[i]].is_known = false;
    solver->published.count = first->fact_height;
    solver->assumptions.count = mark;
    if (solver->posted > mark) {
        solver->posted = mark;
        if (solver->inner)
            undo_delegate(solver, first->trail_height);
        else
            store_undo(&solver->store, first->trail_height);
    }
}

static void grow_facts(Facts *facts, size_t count) {
    facts->by_term = xrealloc(facts->by_term, count, sizeof(Fact));
    memset(facts->by_term + facts->count, 0, (count - facts->count) * sizeof(Fact));
    facts->count = count;
}

/* Records a term's value, and those of its operands that follow at a glance. Operands have smaller
 * numbers, so there is room for them if there is for the term. */
static void publish(PathSolver *solver, Term term, uint64_t value) {
    const Terms *terms = solver->store.terms;
    for (const TermNode *node;; term = node->a) {
        node = term_node(terms, term);
        Fact *fact = &solver->store.facts.by_term[term];
        if (node->kind == TERM_NOT) {
            value = !value;
            continue;
        }
        if (fact->is_known || node->kind == TERM_CONSTANT)
            return;
        *fact = (Fact){value, true, (uint32_t)solver->assumptions.count};
        PUSH(solver->published, term);
        const TermNode *a = term_node(terms, node->a), *b = term_node(terms, node->b);
        bool has_constant = node->kind == TERM_BINARY && b->kind == TERM_CONSTANT;
        if (has_constant && node->op == OP_EQ && (value || a->most - a->least == 1))
            value = value ? b->value : a->most;
        else if (has_constant && node->op == OP_ADD)
            value = (value - b->value) & width_mask(a->width);
        else if (node->kind == TERM_ZEXT || node->kind == TERM_SEXT)
            value &= width_mask(a->width);
        else if (node->width == 1 && node->op == (value ? OP_AND : OP_OR) && b->size < UINT8_MAX)
            publish(solver, node->b, value);
        else if (node->kind == TERM_CONCAT && node->size < UINT8_MAX) {
            publish(solver, node->b, value & width_mask(b->width));
            value >>= b->width;
        } else
            return;
    }
}

static inline void push_assumption(PathSolver *solver, Literal literal, bool is_implied) {
    if (literal.term >= solver->store.facts.count)
        grow_facts(&solver->store.facts, solver->store.terms->nodes.capacity);
    PUSH(solver->assumptions,
         (Assumption){literal, solver->start, solver->published.count, is_implied});
    solver->seen_traits |= term_node(solver->store.terms, literal.term)->traits;
    if (literal.allowed.span == 0)
        publish(solver, literal.term, literal.allowed.low);
}

/* Whether the literal is settled before any layer sees it. */
static inline bool is_answered(PathSolver *solver, Literal literal, Answer *answer) {
    const TermNode *node = term_node(solver->store.terms, literal.term);
    const Fact *fact = facts_find(&solver->store.facts, literal.term);
    if (fact || node->kind == TERM_CONSTANT) {
        bool holds =
            wrapped_contains(literal.allowed, node->width, fact ? fact->value : node->value);
        *answer = holds ? ANSWER_YES : ANSWER_NO;
        solver->statistics->decided[LAYER_MODEL]++;
        if (fact && is_audited())
            audit_fact(solver, literal.term, fact->value);
        return true;
    }
    return false;
}

Answer check_literal(PathSolver *solver, Literal literal) {
    Answer answer;
    if (is_answered(solver, literal, &answer) ||
        (answer = prepare(solver, literal.term)) != ANSWER_YES)
        return answer;
    return solver->inner ? delegate(solver, literal, false) : solve_literal(solver, literal);
}

Answer path_check(PathSolver *solver, Term condition) {
    assert(term_node(solver->store.terms, condition)->width == 1);
    return check_literal(solver, literal_of(solver, condition, 1));
}

void path_check_both(PathSolver *solver, Term condition, Answer answers[2]) {
    assert(term_node(solver->store.terms, condition)->width == 1);
    Literal literal = literal_of(solver, condition, 1);
    if (is_answered(solver, literal, &answers[1])) {
        answers[0] = (Answer)!answers[1];
        return;
    }
    answers[0] = answers[1] = prepare(solver, literal.term);
    if (answers[0] != ANSWER_YES)
        return;
    if (!solver->inner) {
        solve_both(solver, literal, answers);
        return;
    }
    answers[1] = delegate(solver, literal, false);
    if (answers[1] != ANSWER_NO || solver->has_real_model)
        answers[0] = delegate(solver, (Literal){literal.term, {!literal.allowed.low, 0}}, false);
}

static inline void record(PathSolver *solver, Term term, uint64_t value, bool is_implied) {
    assert(value <= width_mask(term_node(solver->store.terms, term)->width));
    Literal literal = literal_of(solver, term, value);
    if (!facts_find(&solver->store.facts, literal.term) &&
        term_node(solver->store.terms, literal.term)->kind != TERM_CONSTANT)
        push_assumption(solver, literal, is_implied);
}

void path_fix(PathSolver *solver, Term term, uint64_t value) {
    record(solver, term, value, false);
}

void path_note(PathSolver *solver, Term term, uint64_t value) {
    record(solver, term, value, true);
}

Answer try_literal(PathSolver *solver, Literal literal) {
    Answer answer;
    if (is_answered(solver, literal, &answer) ||
        (answer = prepare(solver, literal.term)) != ANSWER_YES)
        return answer;
    answer = solver->inner ? delegate(solver, literal, true) : solve_and_post(solver, literal);
    if (answer == ANSWER_YES) {
        push_assumption(solver, literal, false);
        solver->posted++;
    }
    return answer;
}

Answer path_try(PathSolver *solver, Term condition) {
    assert(term_node(solver->store.terms, condition)->width == 1);
    return try_literal(solver, literal_of(solver, condition, 1));
}

bool path_pins(PathSolver *solver, Term variable, uint64_t *value) {
    const Fact *fact = facts_find(&solver->store.facts, variable);
    if (fact) {
        *value = fact->value;
        return true;
    }
    /* With an inner solver, this one's store is empty. */
    if (solver->inner || prepare(solver, variable) != ANSWER_YES)
        return false;
    const IntVariable *own =
        store_variable(&solver->store, term_node(solver->store.terms, variable));
    *value = variable_bits(own);
    return is_pinned(own);
}
