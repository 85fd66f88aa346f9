/* The one form in which the layers see a condition: a term lies on an arc of its number circle. */
#pragma once

#include "machine/terms/term.h"

typedef struct {
    uint64_t low, span; /* low, low + 1, ... low + span, modulo 2^width. */
} Arc;

typedef struct {
    Term term;
    Arc arc;
} Literal;

static inline bool arc_contains(Arc arc, unsigned width, uint64_t value) {
    return ((value - arc.low) & width_mask(width)) <= arc.span;
}

/* The arc that runs upward from `first` to `last`. */
static inline Arc arc_between(unsigned width, uint64_t first, uint64_t last) {
    return (Arc){first & width_mask(width), (last - first) & width_mask(width)};
}

/* The arc must not be the whole circle. */
static inline Arc arc_complement(Arc arc, unsigned width) {
    return arc_between(width, arc.low + arc.span + 1, arc.low - 1);
}

/* The values of x for which `x op constant` holds, for OP_EQ, OP_ULT and OP_SLT. The simplifier
 * has folded the comparisons that always fail. */
static inline Arc comparison_arc(Operator op, const TermNode *constant) {
    uint64_t least = op == OP_SLT ? (uint64_t)1 << (constant->width - 1) : 0;
    return op == OP_EQ ? (Arc){constant->value, 0}
                       : arc_between(constant->width, least, constant->value - 1);
}
