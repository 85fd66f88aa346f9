/* The one form in which the layers see a condition: a term lies in a wrapped interval of its number
 * circle. */
#pragma once

#include "machine/terms/term.h"

#include <assert.h>

typedef struct {
    uint64_t low, span; /* low, low + 1, ... low + span, modulo 2^width. */
} WrappedInterval;

typedef struct {
    Term term;
    WrappedInterval allowed;
} Literal;

static inline bool wrapped_contains(WrappedInterval allowed, unsigned width, uint64_t value) {
    return ((value - allowed.low) & width_mask(width)) <= allowed.span;
}

/* The wrapped interval that runs upward from `first` to `last`. */
static inline WrappedInterval wrapped_between(unsigned width, uint64_t first, uint64_t last) {
    return (WrappedInterval){first & width_mask(width), (last - first) & width_mask(width)};
}

/* The wrapped interval must not be the whole circle. */
static inline WrappedInterval wrapped_complement(WrappedInterval allowed, unsigned width) {
    assert(allowed.span < width_mask(width));
    return wrapped_between(width, allowed.low + allowed.span + 1, allowed.low - 1);
}

/* The values of x for which `x op constant` holds, for OP_EQ, OP_ULT and OP_SLT. The simplifier
 * has folded the comparisons that always fail. */
static inline WrappedInterval comparison_interval(Operator op, const TermNode *constant) {
    uint64_t least = op == OP_SLT ? (uint64_t)1 << (constant->width - 1) : 0;
    return op == OP_EQ ? (WrappedInterval){constant->value, 0}
                       : wrapped_between(constant->width, least, constant->value - 1);
}

static inline bool same_literal(Literal a, Literal b) {
    return a.term == b.term && a.allowed.low == b.allowed.low && a.allowed.span == b.allowed.span;
}
