/* 128-bit hashes, wide enough to stand for what they hash. */
#pragma once

#include <stdint.h>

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
