/* What the parts of a projection share. */
#pragma once

#include "lazyinit/matching/projection.h"

typedef struct {
    Terms *terms;
    Projection *projection;
    TermList kept; /* Variables, ascending. */
} Elimination;

bool is_dead_variable(const Elimination *elimination, Term term);

/* orders.c: takes out the dead variables of one width that are only ordered, and the comparisons
 * that follow from others. */
void eliminate_ordered(Elimination *elimination, unsigned width);
