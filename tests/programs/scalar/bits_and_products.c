// Counts of bits, products of unknowns and Bloom filters hold, and fail with a fault.
// RUN: check %S/../../../casestudies/systems/bitmaps.c --scope 1 --json
// JSON: queries.z3 = 0
// RUN: check %S/../../../casestudies/systems/bitmaps.c -DFAULTY --entry check_release --scope 1
// STATUS: 1
// RUN: check %S/../../../casestudies/systems/arithmetic.c --scope 1
// RUN: check %S/../../../casestudies/systems/arithmetic.c -DFAULTY --entry check_ring --scope 1
// STATUS: 1
// OUTPUT: check_ring(read = 0, write = 0, capacity = 1, length = 1)
// RUN: check %S/../../../casestudies/systems/extents.c --scope 6 --json
// JSON: paths = 49
// JSON: queries.z3 = 0
// RUN: check %S/../../../casestudies/systems/extents.c -DFAULTY --scope 2
// STATUS: 1
// RUN: check %S/../../../casestudies/systems/bloom.c -DHASH=mixer --scope 1 --json
// JSON: paths = 4
// RUN: check %S/../../../casestudies/systems/bloom.c -DHASH=mixer -DFAULTY --scope 1
// STATUS: 1
// RUN: check %s --entry check_both_zero --scope 1 --path-solver o1
// RUN: check %s --entry check_run_of_bits --scope 1
// RUN: check %s --entry check_hash_by_table --scope 1 --json
// JSON: paths = 1
// RUN: check %s --entry check_computed_table --scope 1
// RUN: check %s --entry check_computed_table --scope 1 -DWRONG_ENTRY=77
// STATUS: 1
// RUN: check %s --entry check_whole_slots --scope 1
// RUN: check %s --entry check_blocks_touched --scope 1
// RUN: check %s --entry check_stored_hash --scope 1 --json
// JSON: queries.z3 = 0
// RUN: check %s --entry check_partial_slot --scope 1
// STATUS: 1
// OUTPUT: check_partial_slot(offset = 130, size = 65)
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>

static void mark(uint32_t offset, uint32_t size) {
    uint64_t slots = (1ULL << 192 / size) - 1;
    assert(slots & 1ULL << offset / size);
}

void check_whole_slots(uint32_t offset, uint32_t size) {
    lh_assume(size >= 64 && size <= 192 && offset <= 192 - size);
    mark(offset, size);
}

void check_partial_slot(uint32_t offset, uint32_t size) {
    lh_assume(size >= 64 && size <= 96 && offset < 192 && offset % size == 0);
    mark(offset, size);
}

void check_blocks_touched(uint32_t start, uint16_t length, uint32_t total, uint16_t block) {
    lh_assume(block > 0 && length > 0 && total < 1 << 24 && start < total &&
              length <= total - start);
    assert(start / block + (length + block - 1U) / block <= (total + block - 1) / block);
}

struct entry {
    uint64_t hash : 48, distance : 16;
};

static uint64_t long_hash(uint64_t key) {
    for (int round = 0; round < 8; round++)
        key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9;
    return key;
}

/* Storing a hash over another makes no third one. */
void check_stored_hash(uint64_t a, uint64_t b) {
    struct entry entry = {long_hash(a), 1};
    entry.hash = long_hash(b);
    entry.distance++;
    assert(entry.hash == (long_hash(b) & 0xffffffffffff) && entry.distance == 2);
}

void check_run_of_bits(uint64_t word, unsigned first, unsigned length) {
    lh_assume(length > 0 && length < 64 && first <= 64 - length);
    uint64_t run = ((1ULL << length) - 1) << first;
    int before = __builtin_popcountll(word);
    if ((word & run) == 0)
        assert(__builtin_popcountll(word | run) == before + length);
    if ((word & run) == run)
        assert(__builtin_popcountll(word & ~run) == before - length);
}

#define FOUR(n) (n) * 0x9e3779b1U, (n)*0x85ebca6bU, (n)*0xc2b2ae35U, (n)*0x27d4eb2fU
#define SIXTEEN(n) FOUR(n), FOUR((n) + 1), FOUR((n) + 2), FOUR((n) + 3)

/* Each byte would multiply the paths by the length of the table. */
void check_hash_by_table(uint32_t key) {
    static const uint32_t table[] = {SIXTEEN(1), SIXTEEN(5)};
    uint32_t hash = key * 0x9e3779b1U;
    for (int round = 0; round < 3; round++)
        hash = table[hash >> 27] ^ hash << 5;
    assert(table[hash >> 27] != 0);
}

static uint32_t shift_byte_out(uint32_t crc) {
    for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    return crc;
}

void check_computed_table(uint8_t first, uint8_t second) {
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++)
        table[i] = shift_byte_out(i);
#ifdef WRONG_ENTRY
    table[WRONG_ENTRY]++;
#endif
    uint32_t crc = shift_byte_out(~0U ^ first);
    assert((table[(crc ^ second) & 255] ^ crc >> 8) == shift_byte_out(crc ^ second));
}

void check_both_zero(uint8_t x, uint8_t y, uint8_t z) {
    if (((x - y) | z) == 0)
        assert(z == 0);
}
