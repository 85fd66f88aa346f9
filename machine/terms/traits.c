/* What a term is made of, worked out once as it is made. Traits only choose among ways that are all
 * right, so they may be rough. */
#include "machine/program/address.h"
#include "machine/terms/internal.h"

void term_set_traits(const Terms *terms, TermNode *node) {
    const TermNode *a = term_node(terms, node->a), *b = term_node(terms, node->b);
    node->traits = a->traits | b->traits | term_node(terms, node->c)->traits;
    if (node->kind == TERM_CONSTANT && is_address(node->value))
        node->traits |= TRAIT_HOLDS_ADDRESS;
    if (node->kind == TERM_VARIABLE)
        node->traits |= TRAIT_CARRIES_INPUT;
    if (node->width == 1)
        node->traits &= (uint8_t) ~(TRAIT_CARRIES_INPUT | TRAIT_HOLDS_ADDRESS);
}
