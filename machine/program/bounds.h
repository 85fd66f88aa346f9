/* What is known of a number without its value: the least and the greatest that it can be.
 *
 * Bounds alone would lose a count of errors, since one more than "anything from 0 up" may wrap.
 * So a *count* is also known to be at most `rate` for each instruction that went into it. With a
 * rate of at most MAX_COUNT_RATE it cannot wrap within MAX_COUNTED_STEPS. Counts with no source in
 * common were made by different instructions, so their sum has the greater rate of the two. Other
 * sums add the rates, and so a number that keeps doubling soon is no count. */
#pragma once

#include "machine/program/operator.h"

enum { MAX_COUNT_RATE = 10, MAX_COUNTED_STEPS = 200000000 };

/* As signed numbers, but a single bit is 0 or 1. They are empty if low > high. */
typedef struct {
    int64_t low, high;
    uint64_t sources; /* Of a count: a bit for each. */
    uint32_t rate;    /* 0 unless it is a count, whose `high` is INT32_MAX. */
} Bounds;

static inline Bounds bounds_between(int64_t low, int64_t high) {
    return (Bounds){low, high, 0, 0};
}

static inline Bounds bounds_any(unsigned width) {
    int64_t most = (int64_t)(width_mask(width) >> 1);
    return width == 1 ? bounds_between(0, 1) : bounds_between(-most - 1, most);
}

static inline Bounds bounds_exact(uint64_t bits, unsigned width) {
    int64_t value = width == 1 ? (int64_t)(bits & 1) : as_signed(bits, width);
    return bounds_between(value, value);
}

static inline bool bounds_are_exact(Bounds bounds) {
    return bounds.low == bounds.high;
}

static inline bool bounds_equal(Bounds a, Bounds b) {
    return a.low == b.low && a.high == b.high && a.sources == b.sources && a.rate == b.rate;
}

/* The result wraps, as the machine's does in an invariant. */
Bounds bounds_apply(Operator op, unsigned width, Bounds a, Bounds b);
Bounds bounds_resize(Bounds a, unsigned from, unsigned to, bool is_signed);
Bounds bounds_join(Bounds a, Bounds b);

/* Keeps of both what lets OP_EQ, OP_ULT or OP_SLT have that outcome. False if nothing does. */
bool bounds_narrow(Operator op, unsigned width, bool outcome, Bounds *a, Bounds *b);

/* Wider bounds, of which there are only a few. A count that is new gets `source`. */
Bounds bounds_coarsen(Bounds a, unsigned width, uint64_t source);
