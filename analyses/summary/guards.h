/* Conditions in a simple form. Only their propositional structure counts: each comparison is an
 * atom, and nothing is inferred about one from another. */
#pragma once

#include "machine/terms/term.h"

typedef struct Guards Guards;

Guards *guards_new(Terms *terms);
void guards_free(Guards *guards);

Term guard_and(Guards *guards, Term a, Term b);
Term guard_or(Guards *guards, Term a, Term b);

/* A condition that equals `condition` wherever `known` holds, and is no longer. */
Term guard_given(Guards *guards, Term condition, Term known);

/* How many atoms it has when written out, up to some thousands. */
unsigned guard_size(Guards *guards, Term condition);

/* A spelling may hold atoms that make no difference. Those of a loop's body must not outlive it, so
 * the spellings learned since a mark can be forgotten. */
size_t guards_mark(const Guards *guards);
void guards_forget(Guards *guards, size_t mark);

static inline bool condition_is(const Terms *terms, Term condition, bool value) {
    const TermNode *node = term_node(terms, condition);
    return node->kind == TERM_CONSTANT && node->value == value;
}
