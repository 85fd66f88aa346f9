/* Questions about the values that a variable may take. */
#include "machine/terms/internal.h"

#include <string.h>

static const TermVariable *variable_of(const Terms *terms, Term variable) {
    return &terms->variables.items[term_node(terms, variable)->value];
}

Term term_variable_like(Terms *terms, Term variable) {
    TermVariable domain = *variable_of(terms, variable);
    return term_variable(terms, term_node(terms, variable)->width, domain.ranges,
                         domain.range_count);
}

uint64_t term_domain_span(const Terms *terms, Term variable) {
    const TermVariable *domain = variable_of(terms, variable);
    uint64_t span = domain->range_count - 1;
    for (size_t i = 0; i < domain->range_count; i++)
        span += (domain->ranges[i].high - domain->ranges[i].low) / domain->ranges[i].step;
    return span;
}

bool term_domains_equal(const Terms *terms, Term variable, Term other) {
    const TermNode *node = term_node(terms, other);
    if (node->kind != TERM_VARIABLE || node->width != term_node(terms, variable)->width)
        return false;
    const TermVariable *a = variable_of(terms, variable), *b = variable_of(terms, other);
    return a->range_count == b->range_count &&
           memcmp(a->ranges, b->ranges, a->range_count * sizeof(Range)) == 0;
}

static Term is_in_range(Terms *terms, Term value, Range range) {
    Term low = term_constant(terms, term_node(terms, value)->width, range.low);
    Term high = term_constant(terms, term_node(terms, value)->width, range.high);
    Term is_outside = term_binary(terms, OP_OR, term_binary(terms, OP_ULT, value, low),
                                  term_binary(terms, OP_ULT, high, value));
    Term rest =
        term_with_constant(terms, OP_UREM, term_binary(terms, OP_SUB, value, low), range.step);
    return term_binary(terms, OP_AND, term_not(terms, is_outside),
                       term_with_constant(terms, OP_EQ, rest, 0));
}

Term term_in_domain(Terms *terms, Term value, Term variable) {
    TermVariable domain = *variable_of(terms, variable);
    Term is_inside = term_constant(terms, 1, 0);
    for (size_t i = 0; i < domain.range_count; i++)
        is_inside =
            term_binary(terms, OP_OR, is_inside, is_in_range(terms, value, domain.ranges[i]));
    return is_inside;
}

bool term_domain_has(const Terms *terms, Term variable, uint64_t value) {
    const TermVariable *domain = variable_of(terms, variable);
    for (const Range *range = domain->ranges; range < domain->ranges + domain->range_count; range++)
        if (value >= range->low && value <= range->high && (value - range->low) % range->step == 0)
            return true;
    return false;
}
