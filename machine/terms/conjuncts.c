/* A condition as a list of conditions that must all hold. */
#include "machine/terms/internal.h"

/* It bounds the depth of recursion, and the work where parts are shared. */
enum { MOST_SPLITS = 1024 };

static void add_parts(Terms *terms, TermList *conditions, Term condition, int *splits_left) {
    const TermNode *node = term_node(terms, condition);
    const TermNode *negated = term_node(terms, node->kind == TERM_NOT ? node->a : 0);
    if (node_is(node, OP_AND) && --*splits_left >= 0) {
        add_parts(terms, conditions, node->a, splits_left);
        add_parts(terms, conditions, node->b, splits_left);
    } else if (node_is(negated, OP_OR) && --*splits_left >= 0) {
        add_parts(terms, conditions, term_not(terms, negated->a), splits_left);
        add_parts(terms, conditions, term_not(terms, negated->b), splits_left);
    } else if (node->kind != TERM_CONSTANT || !node->value) {
        PUSH(*conditions, condition);
    }
}

void add_conjuncts(Terms *terms, TermList *conditions, Term condition) {
    add_parts(terms, conditions, condition, &(int){MOST_SPLITS});
}
