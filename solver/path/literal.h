/* The one form in which the layers see a condition: a term lies on an arc of its number circle. */
#pragma once

#include "machine/term.h"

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
