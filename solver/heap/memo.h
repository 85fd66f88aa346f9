/* Yes-or-no answers by 128-bit fingerprint. The table has a bound, and empties when it is full. */
#pragma once

#include "solver/path/path_solver.h"

typedef struct {
    uint64_t low, high;
} Fingerprint;

static inline uint64_t scramble(uint64_t bits, uint64_t key) {
    unsigned __int128 product = (unsigned __int128)(bits ^ key) * 0x9e3779b97f4a7c15U;
    product =
        (unsigned __int128)((uint64_t)product ^ (uint64_t)(product >> 64)) * 0xd1342543de82ef95U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* For a sequence of words. */
static inline Fingerprint fingerprint_append(Fingerprint print, uint64_t word) {
    return (Fingerprint){scramble(print.low ^ word, 0x243f6a8885a308d3U) + print.high,
                         scramble(print.high + word, 0x13198a2e03707344U) ^ print.low};
}

/* For a set of pairs, in any order. */
static inline Fingerprint fingerprint_include(Fingerprint print, uint64_t first, uint64_t second) {
    Fingerprint pair =
        fingerprint_append((Fingerprint){first << 40, first * 0x2545f4914f6cdd1dU}, second);
    return (Fingerprint){print.low + pair.low, print.high + pair.high};
}

typedef struct {
    Fingerprint *entries; /* The two lowest bits of `high` hold the answer, and are 0 if empty. */
    size_t count, capacity;
} Memo;

/* ANSWER_UNKNOWN if there is none. */
Answer memo_find(const Memo *memo, Fingerprint key);

/* An unknown answer is not kept. */
void memo_put(Memo *memo, Fingerprint key, Answer answer);

void memo_free(Memo *memo);
