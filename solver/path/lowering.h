/* From bit-vector terms to constraints on integers. Where arithmetic may wrap, a condition has
 * alternatives or an operator is not linear, these pick a case. */
#pragma once

#include "solver/path/sums.h"

/* Posts constraints that imply the literal. Over all cases they cover it exactly. */
bool post_literal(Store *store, Literal literal);

/* Posts a literal over one variable with few values, by trying each. Otherwise it needs cases. */
bool post_by_trial(Store *store, Literal literal);

/* Learns a condition's truth from the facts, or picks and posts it. */
bool pick_truth(Store *store, Term condition, bool *truth);

/* Makes the term constant, by picking values for its variables. */
bool pin_term(Store *store, Term term, uint64_t *value);

/* A sum that is congruent to a - b modulo 2^width. `b` may be 0. */
bool modular_sum(Store *store, Term a, Term b, unsigned width, Sum *sum);

/* A sum that equals the term, read as signed or as unsigned. */
bool integer_sum(Store *store, Term term, bool is_signed, Sum *sum);

/* A fact must not rest on the very literal that is being posted, or solved in a search. */
static inline const Fact *usable_fact(const Store *store, Term term) {
    const Fact *fact = facts_find(&store->facts, term);
    return fact && fact->depth <= store->usable_facts && !store->may_split ? fact : NULL;
}

/* Bounds the work on one literal, and with it the depth of recursion. */
static inline bool take_step(Store *store) {
    return --store->steps_left >= 0 || halt(store, HALT_GAVE_UP);
}
