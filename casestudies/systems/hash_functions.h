/* Hash functions of the usual kinds. HASH names the one to use. */
#pragma once

#include <stdint.h>

static inline uint32_t fibonacci(uint64_t key) {
    return (uint32_t)(key * 0x9e3779b97f4a7c15 >> 40);
}

static inline uint32_t folded(uint64_t key) {
    return (uint32_t)(key ^ key >> 29);
}

static inline uint32_t mixer(uint64_t key) {
    key += 0x9e3779b97f4a7c15;
    key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9;
    key = (key ^ key >> 27) * 0x94d049bb133111eb;
    return (uint32_t)(key ^ key >> 31);
}

static inline uint32_t fnv(uint64_t key) {
    uint32_t hash = 2166136261;
    for (int shift = 0; shift < 64; shift += 8)
        hash = (hash ^ (uint8_t)(key >> shift)) * 16777619;
    return hash;
}

static inline uint32_t fnv_of_text(const char *text) {
    uint32_t hash = 2166136261;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619;
    return hash;
}

static inline uint32_t times_33(const char *text) {
    uint32_t hash = 5381;
    for (; *text; text++)
        hash = (hash << 5) + hash + (uint32_t)*text;
    return hash;
}

static inline uint32_t times_31(const char *text) {
    uint32_t hash = 0;
    for (; *text; text++)
        hash = hash * 31 + (uint8_t)*text;
    return hash;
}
