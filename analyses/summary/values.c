#include "analyses/summary/values.h"
#include "support/tuning.h"

static void add_case(Values *values, Cases *cases, Term value, Term guard) {
    FOR_EACH (other, *cases) {
        if (other->value == value) {
            other->guard = proposition_or(values->propositions, other->guard, guard);
            return;
        }
    }
    PUSH(*cases, (Case){value, guard});
}

static bool is_possible(Values *values, Term guard, Term known) {
    return !condition_is(values->symbols.terms,
                         proposition_given(values->propositions, guard, known), false);
}

/* Terms spell `c ? 1 : 0` as an extension of c. */
static bool is_choice(const Terms *terms, Term term) {
    const TermNode *node = term_node(terms, term);
    return node->kind == TERM_ITE ||
           (node->kind == TERM_ZEXT && term_node(terms, node->a)->width == 1);
}

Cases value_cases(Values *values, Term term, Term known, size_t limit) {
    Terms *terms = values->symbols.terms;
    Case whole = {term, term_constant(terms, 1, 1)};
    Cases cases = {0}, pending = {0};
    size_t leaves = 0;
    PUSH(pending, whole);
    while (pending.count && leaves + pending.count <= limit) {
        Case next = POP(pending);
        TermNode node = *term_node(terms, next.value);
        if (!is_choice(terms, next.value)) {
            add_case(values, &cases, next.value, next.guard);
            leaves++;
            continue;
        }
        if (node.kind == TERM_ZEXT) {
            node.b = term_constant(terms, node.width, 1);
            node.c = term_constant(terms, node.width, 0);
        }
        Case sides[] = {{node.c, term_not(terms, node.a)}, {node.b, node.a}};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            sides[i].guard = proposition_and(values->propositions, next.guard, sides[i].guard);
            if (is_possible(values, sides[i].guard, known))
                PUSH(pending, sides[i]);
        }
    }
    bool is_short = !pending.count && cases.count;
    FOR_EACH (each, cases) {
        each->guard = cases.count == 1
                          ? whole.guard
                          : proposition_given(values->propositions, each->guard, known);
        is_short &= proposition_size(values->propositions, each->guard) <= limit;
    }
    if (!is_short) {
        cases.count = 0;
        PUSH(cases, whole);
    }
    STACK_FREE(pending);
    return cases;
}

static Term join_from(Values *values, const Cases *cases, size_t first, Term known) {
    Terms *terms = values->symbols.terms;
    Case head = cases->items[first];
    if (first + 1 == cases->count)
        return head.value;
    Term guard = proposition_given(values->propositions, head.guard, known);
    Term otherwise = proposition_and(values->propositions, known, term_not(terms, guard));
    return value_choose(values, guard, head.value, join_from(values, cases, first + 1, otherwise));
}

Term value_map(Values *values, Term known, CaseFunction function, const void *context, Term a,
               Term b) {
    Terms *terms = values->symbols.terms;
    if (!is_choice(terms, a) && (!b || !is_choice(terms, b)))
        return function(values, context, a, b);
    Cases left = value_cases(values, a, known, tuning.summary_operand_cases);
    Cases right = value_cases(values, b ? b : term_constant(terms, 1, 0), known,
                              tuning.summary_operand_cases);
    Cases results = {0};
    FOR_EACH (x, left) {
        FOR_EACH (y, right) {
            Term guard = proposition_and(values->propositions, x->guard, y->guard);
            if (is_possible(values, guard, known))
                add_case(values, &results, function(values, context, x->value, y->value), guard);
        }
    }
    bool is_short = results.count && results.count <= tuning.summary_operand_cases;
    FOR_EACH (each, results)
        is_short &=
            proposition_size(values->propositions, each->guard) <= tuning.summary_operand_cases;
    Term result =
        is_short ? join_from(values, &results, 0, known) : function(values, context, a, b);
    STACK_FREE(left);
    STACK_FREE(right);
    STACK_FREE(results);
    return result;
}

static Term identity(Values *values, const void *context, Term a, Term b) {
    (void)values, (void)context, (void)b;
    return a;
}

Term value_given(Values *values, Term term, Term known) {
    return value_map(values, known, identity, NULL, term, 0);
}

static Term resize(Values *values, const void *context, Term a, Term b) {
    (void)b;
    unsigned width = *(const unsigned *)context;
    Terms *terms = values->symbols.terms;
    return width < width_of(&values->symbols, a) ? term_extract(terms, a, 0, width)
                                                 : term_extend(terms, a, width, false);
}

Term value_resize(Values *values, Term term, unsigned width) {
    if (!width || width == width_of(&values->symbols, term))
        return term;
    return value_map(values, term_constant(values->symbols.terms, 1, 1), resize, &width, term, 0);
}

Term value_choose(Values *values, Term condition, Term a, Term b) {
    if (!a || !b || a == b)
        return a ? a : b;
    Terms *terms = values->symbols.terms;
    unsigned left = width_of(&values->symbols, a), right = width_of(&values->symbols, b);
    if (left == 1 && right == 1) {
        Term then = proposition_and(values->propositions, condition, a);
        return proposition_or(values->propositions, then,
                              proposition_and(values->propositions, term_not(terms, condition), b));
    }
    unsigned width = left > right ? left : right;
    a = value_resize(values, a, width);
    return term_ite(terms, condition, a, value_resize(values, b, width));
}
