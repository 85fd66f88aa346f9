/* A table that keeps each key's hash gives `stored == hash(key)`, which a search for values would
 * break with every move. So `stored` is replaced by the hash everywhere, and computed at the end.
 * That keeps the solutions, if the variable's domain holds every value of the term. */
#include "solver/path/definitions.h"

static Term replace_defined(void *context, Term variable) {
    const Definition *definition = context;
    return variable == definition->variable ? definition->term : variable;
}

static bool defines(Terms *terms, Definition definition) {
    const TermNode *variable = term_node(terms, definition.variable),
                   *term = term_node(terms, definition.term);
    if (variable->kind != TERM_VARIABLE || term->kind == TERM_CONSTANT)
        return false;
    Range domain = terms->variables.items[variable->value].ranges[0];
    Definition zeroed = {definition.variable, term_constant(terms, variable->width, domain.low)};
    return domain.step == 1 && domain.low <= term->least && term->most <= domain.high &&
           term_substitute(terms, definition.term, replace_defined, &zeroed) == definition.term;
}

static bool as_definition(Terms *terms, Literal literal, Definition *definition) {
    const TermNode *node = term_node(terms, literal.term);
    if (node->kind != TERM_BINARY || node->op != OP_EQ || literal.allowed.low != 1 ||
        literal.allowed.span)
        return false;
    *definition = (Definition){node->a, node->b};
    if (defines(terms, *definition))
        return true;
    *definition = (Definition){node->b, node->a};
    return defines(terms, *definition);
}

bool definitions_find(Definitions *definitions, Terms *terms, const LiteralList *literals) {
    LiteralList *left = &definitions->literals;
    left->count = definitions->list.count = 0;
    FOR_EACH (literal, *literals)
        PUSH(*left, *literal);
    FOR_EACH (equation, *left) {
        Definition definition;
        if (!as_definition(terms, *equation, &definition))
            continue;
        FOR_EACH (literal, *left)
            literal->term = term_substitute(terms, literal->term, replace_defined, &definition);
        FOR_EACH (earlier, definitions->list)
            earlier->term = term_substitute(terms, earlier->term, replace_defined, &definition);
        PUSH(definitions->list, definition);
    }
    size_t kept = 0;
    FOR_EACH (literal, *left) {
        const TermNode *node = term_node(terms, literal->term);
        if (node->kind != TERM_CONSTANT)
            left->items[kept++] = *literal;
        else if (!wrapped_contains(literal->allowed, node->width, node->value))
            return false;
    }
    left->count = kept;
    return true;
}

typedef struct {
    const Term *variables;
    uint64_t *values;
} Assignment;

static uint64_t *value_of(const Assignment *assignment, Term variable) {
    size_t i = 0;
    while (assignment->variables[i] != variable)
        i++;
    return &assignment->values[i];
}

static uint64_t read_value(void *assignment, Term variable) {
    return *value_of(assignment, variable);
}

void definitions_apply(const Definitions *definitions, Terms *terms, const Term variables[],
                       uint64_t values[]) {
    Assignment assignment = {variables, NULL};
    assignment.values = values;
    FOR_EACH (definition, definitions->list)
        *value_of(&assignment, definition->variable) =
            term_evaluate(terms, definition->term, read_value, &assignment);
}

void definitions_free(Definitions *definitions) {
    STACK_FREE(definitions->literals);
    STACK_FREE(definitions->list);
}
