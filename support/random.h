/* Seeded random numbers, the same on every machine. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    unsigned short state[3];
} Random;

static inline Random random_from_seed(uint64_t seed) {
    uint64_t mixed = (seed + 1) * 0x9e3779b97f4a7c15U;
    return (Random){{(unsigned short)(mixed >> 16), (unsigned short)(mixed >> 32),
                     (unsigned short)(mixed >> 48)}};
}

/* In [0, 1). */
static inline double random_fraction(Random *random) {
    return erand48(random->state);
}

static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)(random_fraction(random) * limit);
}

static inline uint64_t random_bits(Random *random) {
    uint64_t high = (uint32_t)jrand48(random->state);
    return high << 32 | (uint32_t)jrand48(random->state);
}
