/* A comparator often returns (a > b) - (a < b), which its caller tests against a constant. That
 * depends only on how a and b are ordered, so trying the three orders gives one plain comparison.
 */
#include "machine/terms/internal.h"

enum { MAX_THREE_WAY_SIZE = 64 };

typedef enum { BELOW, EQUAL, ABOVE } Ordering;

typedef struct {
    const Terms *terms;
    Term a, b;     /* The two that are compared, once they are met. */
    Operator less; /* OP_EQ until an order is met. */
    bool is_other; /* The term depends on more. */
} Reading;

static bool compare(Reading *reading, const TermNode *node, Ordering ordering) {
    if (!reading->a) {
        reading->a = node->a;
        reading->b = node->b;
    }
    bool is_mirrored = node->a == reading->b && node->b == reading->a;
    reading->is_other |= !is_mirrored && (node->a != reading->a || node->b != reading->b);
    if (node->op == OP_EQ)
        return ordering == EQUAL;
    reading->is_other |= reading->less != OP_EQ && reading->less != node->op;
    reading->less = node->op;
    return ordering == (is_mirrored ? ABOVE : BELOW);
}

static uint64_t value_under(Reading *reading, Term term, Ordering ordering) {
    const TermNode *node = term_node(reading->terms, term);
    if (node->kind == TERM_CONSTANT || reading->is_other)
        return node->value;
    if (node->kind == TERM_BINARY && node->op >= OP_EQ && node->op <= OP_SLT)
        return compare(reading, node, ordering);
    if (node->kind == TERM_NOT || node->kind == TERM_ZEXT)
        return value_under(reading, node->a, ordering) ^ (node->kind == TERM_NOT);
    unsigned width = term_node(reading->terms, node->a)->width;
    if (node->kind == TERM_SEXT)
        return (uint64_t)as_signed(value_under(reading, node->a, ordering), width) &
               width_mask(node->width);
    reading->is_other |= node->kind != TERM_BINARY;
    if (reading->is_other)
        return 0;
    uint64_t a = value_under(reading, node->a, ordering);
    return operator_apply(node->op, width, a, value_under(reading, node->b, ordering));
}

Term simplify_three_way(Terms *terms, Operator op, Term a, Term b) {
    bool is_first = node_is_constant(term_node(terms, b));
    const TermNode *sign = term_node(terms, is_first ? a : b),
                   *constant = term_node(terms, is_first ? b : a);
    if (!node_is(sign, OP_SUB) || sign->size > MAX_THREE_WAY_SIZE || !node_is_constant(constant))
        return 0;
    Reading reading = {terms, .less = OP_EQ};
    bool holds[3];
    for (Ordering ordering = BELOW; ordering <= ABOVE; ordering++) {
        uint64_t value = value_under(&reading, is_first ? a : b, ordering);
        holds[ordering] = is_first ? operator_apply(op, sign->width, value, constant->least)
                                   : operator_apply(op, sign->width, constant->least, value);
    }
    if (reading.is_other)
        return 0;
    if (holds[BELOW] == holds[EQUAL] && holds[EQUAL] == holds[ABOVE])
        return term_constant(terms, 1, holds[EQUAL]);
    /* One order differs from the other two. */
    Ordering odd = holds[BELOW] == holds[ABOVE]   ? EQUAL
                   : holds[BELOW] == holds[EQUAL] ? ABOVE
                                                  : BELOW;
    Term is_odd =
        term_binary(terms, odd == EQUAL ? OP_EQ : reading.less,
                    odd == ABOVE ? reading.b : reading.a, odd == ABOVE ? reading.a : reading.b);
    return holds[odd] ? is_odd : term_not(terms, is_odd);
}
