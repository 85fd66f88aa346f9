/* Conditions in a simple form. Only their propositional structure counts: each comparison is an
 * atom, and nothing is inferred about one from another. */
#pragma once

#include "machine/terms/term.h"

typedef struct Propositions Propositions;

Propositions *propositions_new(Terms *terms);
void propositions_free(Propositions *propositions);

Term proposition_and(Propositions *propositions, Term a, Term b);
Term proposition_or(Propositions *propositions, Term a, Term b);

/* A condition that equals `condition` wherever `known` holds, and is no longer. */
Term proposition_given(Propositions *propositions, Term condition, Term known);

/* How many atoms it has when written out, up to some thousands. */
unsigned proposition_size(Propositions *propositions, Term condition);

/* A spelling may hold atoms that make no difference. Those of a loop's body must not outlive it, so
 * the spellings learned since a mark can be forgotten. */
size_t propositions_mark(const Propositions *propositions);
void propositions_forget(Propositions *propositions, size_t mark);

static inline bool condition_is(const Terms *terms, Term condition, bool value) {
    const TermNode *node = term_node(terms, condition);
    return node->kind == TERM_CONSTANT && node->value == value;
}
