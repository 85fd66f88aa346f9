/* A merged value is one term, a tree of if-then-else, and can be read as a set of (value | guard)
 * pairs. Operators work pair by pair while the sets are small and on whole terms beyond that, so
 * merging stays exact and its cost linear. */
#pragma once

#include "analyses/summary/propositions.h"
#include "analyses/summary/symbols.h"

typedef struct {
    Symbols symbols;
    Propositions *propositions;
} Values;

typedef struct {
    Term value, guard;
} Case;

typedef STACK(Case) Cases;

/* The distinct values that `term` can have where `known` holds, with guards that rely on it. If
 * the tree has more than `limit` leaves, or a guard as many atoms, the one case is the term itself.
 * Free the result. */
Cases value_cases(Values *values, Term term, Term known, size_t limit);

typedef Term (*CaseFunction)(Values *values, const void *context, Term a, Term b);

/* Applies `function` to each pair of cases that can go together. `b` may be 0. */
Term value_map(Values *values, Term known, CaseFunction function, const void *context, Term a,
               Term b);

/* `term` without the cases that `known` rules out. */
Term value_given(Values *values, Term term, Term known);

/* As registers do it: more bits are zeros. */
Term value_resize(Values *values, Term term, unsigned width);

/* `condition ? a : b`. Either may be 0, for a register that is undefined on that side. */
Term value_choose(Values *values, Term condition, Term a, Term b);
