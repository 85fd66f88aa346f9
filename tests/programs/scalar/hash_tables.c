// Each table holds under several hashes, and with a fault fails on keys that really collide.
// RUN: check %S/../../../casestudies/systems/chained.c -DHASH=mixer --scope 2
// RUN: check %S/../../../casestudies/systems/chained.c -DHASH=folded --scope 2
// RUN: check %S/../../../casestudies/systems/chained.c -DHASH=fnv -DFAULTY --scope 1 --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %S/../../../casestudies/systems/double_hashing.c -DHASH=mixer --scope 1
// RUN: check %S/../../../casestudies/systems/double_hashing.c -DHASH=fibonacci -DFAULTY --scope 2
// STATUS: 1
// RUN: check %S/../../../casestudies/systems/robin_hood.c -DHASH=mixer --scope 3 --json
// JSON: queries.z3 = 0
// RUN: check %S/../../../casestudies/systems/robin_hood.c -DHASH=fnv -DFAULTY --scope 3
// STATUS: 1
// RUN: check %S/../../../casestudies/systems/symbols.c -DHASH=times_33 --scope 2 --json
// JSON: queries.z3 = 0
// RUN: check %S/../../../casestudies/systems/symbols.c -DHASH=fnv_of_text -DFAULTY --scope 2
// STATUS: 1
// RUN: check %S/../../../examples/uthash.c --fin %S/../../../examples/uthash.fin --scope 2 --json
// JSON: paths = 43
// RUN: check %S/../../../casestudies/systems/bits.c --scope 1
// RUN: check %s --scope 1 --keep-going --json
// STATUS: 1
// JSON: entries[0].verdict = holds
// JSON: entries[1].verdict = holds
// JSON: entries[2].verdict = holds
// JSON: entries[3].verdict = fails
// JSON: entries[4].verdict = holds
// RUN: check %s --entry check_smallest_key --scope 1
// STATUS: 1
// OUTPUT: key = 8
#include <assert.h>
#include <stdint.h>

static uint32_t hash(uint32_t key) {
    return key * 2654435769U;
}

/* This is true of this hash only, so the path that fails has no real keys. */
void check_no_collision(uint32_t a, uint32_t b) {
    assert(a == b || hash(a) != hash(b));
}

void check_known_key(uint32_t key) {
    if (hash(key) >> 29 != 4)
        assert(key != 1);
}

/* What no real key reaches is no gap. */
void check_unreal_path(uint32_t key, double x) {
    if (hash(key) % 2 != key % 2)
        assert(x * x >= 0);
}

void check_smallest_key(uint32_t key) {
    assert(hash(key) >> 29 != 7);
}

void check_remainders_of_bytes(uint8_t a, uint8_t b) {
    if (b && a % b)
        assert(b % (a % b) < b / 2 + 1);
}
