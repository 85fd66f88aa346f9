/* A dead variable goes by the first of these rules that fits. Each leaves an equivalent condition.
 *
 * - It equals a term, which takes its place.
 * - No chain of conditions ties it to a live one. They are satisfiable, so they say nothing.
 * - It is only ordered: see orders.c.
 * - It only has to differ from n terms, and its own conditions leave it more than n values.
 *
 * Whatever fits none stays, as hidden. */
#include "lazyinit/matching/elimination.h"

/* How many values of a variable are tried to show that it has enough. */
enum { MAX_TRIED_VALUES = 4096 };

static void add_variable(void *variables, Term variable) {
    PUSH(*(TermList *)variables, variable);
}

static void list_variables(Terms *terms, Term term, TermList *variables) {
    variables->count = 0;
    term_visit_variables(terms, term, add_variable, variables);
}

bool is_dead_variable(const Elimination *elimination, Term term) {
    const TermList *kept = &elimination->kept;
    return term_node(elimination->terms, term)->kind == TERM_VARIABLE &&
           !(kept->count && bsearch(&term, kept->items, kept->count, sizeof term, terms_compare));
}

static bool is_comparison(const TermNode *node) {
    return node->kind == TERM_BINARY && node->op >= OP_EQ && node->op <= OP_SLT;
}

static bool is_free_variable(const Terms *terms, Term term) {
    const TermNode *node = term_node(terms, term);
    return node->kind == TERM_VARIABLE && term_domain_span(terms, term) == width_mask(node->width);
}

typedef struct {
    Terms *terms;
    WidthSet widths;
} WidthSearch;

static void add_width(void *context, Term variable) {
    WidthSearch *found = context;
    found->widths |= width_bit(term_node(found->terms, variable)->width);
}

WidthSet measured_widths(Terms *terms, Term term) {
    TermNode node = *term_node(terms, term);
    if (is_comparison(&node) && is_free_variable(terms, node.a) && is_free_variable(terms, node.b))
        return 0;
    if (node.kind == TERM_VARIABLE || node.size == UINT8_MAX) {
        WidthSearch found = {terms, 0};
        term_visit_variables(terms, term, add_width, &found);
        return found.widths;
    }
    return (node.a ? measured_widths(terms, node.a) : 0) |
           (node.b ? measured_widths(terms, node.b) : 0) |
           (node.c ? measured_widths(terms, node.c) : 0);
}

typedef struct {
    Term variable, value;
} Definition;

static Term apply_definition(void *context, Term variable) {
    const Definition *definition = context;
    return variable == definition->variable ? definition->value : variable;
}

static void rewrite(Elimination *elimination, Definition definition) {
    TermList old = elimination->projection->conditions, *new = &elimination->projection->conditions;
    *new = (TermList){0};
    FOR_EACH (condition, old)
        add_conjuncts(
            elimination->terms, new,
            term_substitute(elimination->terms, *condition, apply_definition, &definition));
    STACK_FREE(old);
}

/* If the condition is `v == t` or `v + s == t`, for a dead v that the rest does not mention, solves
 * it. */
static Definition as_definition(const Elimination *elimination, Term condition, Term variable,
                                TermList *scratch) {
    const TermNode *node = term_node(elimination->terms, condition);
    if (node->kind != TERM_BINARY || node->op != OP_EQ)
        return (Definition){0};
    Definition readings[] = {{node->b, node->a}, {node->a, node->b}};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        TermNode sum = *term_node(elimination->terms, readings[i].variable);
        if (sum.kind == TERM_BINARY && sum.op == OP_ADD && is_dead_variable(elimination, sum.a))
            readings[i] = (Definition){
                sum.a, term_binary(elimination->terms, OP_SUB, readings[i].value, sum.b)};
        if ((variable && readings[i].variable != variable) ||
            !is_dead_variable(elimination, readings[i].variable))
            continue;
        list_variables(elimination->terms, readings[i].value, scratch);
        if (!term_list_has(scratch, readings[i].variable))
            return readings[i];
    }
    return (Definition){0};
}

static void eliminate_defined(Elimination *elimination, TermList *scratch) {
    TermList *conditions = &elimination->projection->conditions;
    for (size_t i = 0; i < conditions->count;) {
        Definition definition = as_definition(elimination, conditions->items[i++], 0, scratch);
        if (!definition.variable)
            continue;
        if (!term_domains_equal(elimination->terms, definition.variable, definition.value))
            conditions->items[i - 1] =
                term_in_domain(elimination->terms, definition.value, definition.variable);
        rewrite(elimination, definition);
        i = 0;
    }
}

/* Keeps the conditions that a chain ties to a live variable, and lists the dead ones in them. */
static void keep_tied(Elimination *elimination, TermList *scratch) {
    TermList *conditions = &elimination->projection->conditions;
    TermList *hidden = &elimination->projection->hidden;
    bool *is_tied = xcalloc(conditions->count + 1, sizeof *is_tied);
    hidden->count = 0;
    for (size_t known = SIZE_MAX; known != hidden->count;) {
        known = hidden->count;
        for (size_t i = 0; i < conditions->count; i++) {
            if (is_tied[i])
                continue;
            list_variables(elimination->terms, conditions->items[i], scratch);
            is_tied[i] = elimination->projection->may_be_empty;
            FOR_EACH (variable, *scratch)
                is_tied[i] |=
                    !is_dead_variable(elimination, *variable) || term_list_has(hidden, *variable);
            FOR_EACH (variable, *scratch)
                if (is_tied[i] && is_dead_variable(elimination, *variable) &&
                    !term_list_has(hidden, *variable))
                    PUSH(*hidden, *variable);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < conditions->count; i++)
        if (is_tied[i])
            conditions->items[count++] = conditions->items[i];
    conditions->count = count;
    free(is_tied);
}

static uint64_t given_value(void *value, Term variable) {
    (void)variable;
    return *(const uint64_t *)value;
}

/* Tries the values from zero up, and those from all ones down. */
static bool has_more_values(Terms *terms, Term variable, const TermList *own, size_t than) {
    uint64_t mask = width_mask(term_node(terms, variable)->width);
    size_t found = 0;
    for (uint64_t i = 0; i < MAX_TRIED_VALUES && i <= mask && found <= than; i++) {
        uint64_t value = i % 2 ? mask - i / 2 : i / 2;
        bool fits = term_domain_has(terms, variable, value);
        for (size_t k = 0; fits && k < own->count; k++)
            fits = term_evaluate(terms, own->items[k], given_value, &value);
        found += fits;
    }
    return found > than;
}

static void eliminate_if_distinct(Elimination *elimination, Term variable, TermList *scratch) {
    Terms *terms = elimination->terms;
    TermList *conditions = &elimination->projection->conditions, own = {0}, rest = {0};
    size_t avoided = 0;
    bool fits = true;
    for (size_t i = 0; fits && i < conditions->count; i++) {
        Term condition = conditions->items[i];
        list_variables(terms, condition, scratch);
        if (!term_list_has(scratch, variable)) {
            PUSH(rest, condition);
        } else if (scratch->count == 1) {
            PUSH(own, condition);
        } else {
            fits =
                as_definition(elimination, term_not(terms, condition), variable, scratch).variable;
            avoided++;
        }
    }

    if (fits && has_more_values(terms, variable, &own, avoided)) {
        STACK_FREE(*conditions);
        *conditions = rest;
    } else {
        STACK_FREE(rest);
    }
    STACK_FREE(own);
}

static void eliminate_all_ordered(Elimination *elimination) {
    WidthSearch found = {elimination->terms, 0};
    FOR_EACH (condition, elimination->projection->conditions)
        term_visit_variables(found.terms, *condition, add_width, &found);
    for (unsigned width = 2; width <= 64; width++)
        if (found.widths & width_bit(width))
            eliminate_ordered(elimination, width);
}

static void eliminate_all(Elimination *elimination, TermList *scratch) {
    const Projection *projection = elimination->projection;
    eliminate_defined(elimination, scratch);
    keep_tied(elimination, scratch);
    size_t before;
    do {
        before = projection->hidden.count;
        eliminate_all_ordered(elimination);
        keep_tied(elimination, scratch);
        FOR_EACH (variable, projection->hidden)
            eliminate_if_distinct(elimination, *variable, scratch);
        if (projection->hidden.count)
            keep_tied(elimination, scratch);
    } while (projection->hidden.count && projection->hidden.count < before);
}

void project(Projection *projection, Terms *terms, const TermList *kept) {
    Elimination elimination = {terms, projection, {0}};
    FOR_EACH (term, *kept)
        term_visit_variables(terms, *term, add_variable, &elimination.kept);
    if (elimination.kept.count)
        qsort(elimination.kept.items, elimination.kept.count, sizeof(Term), terms_compare);
    TermList scratch = {0};
    projection->loosened = 0;
    rewrite(&elimination, (Definition){0});
    if (projection->may_be_empty)
        keep_tied(&elimination, &scratch);
    else
        eliminate_all(&elimination, &scratch);

    STACK_FREE(scratch);
    STACK_FREE(elimination.kept);
}

void projection_free(Projection *projection) {
    STACK_FREE(projection->conditions);
    STACK_FREE(projection->hidden);
}
