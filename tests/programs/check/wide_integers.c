/* Symbolic 128-bit integers. */
// RUN: check %s
// RUN: check %s --entry carry_is_found
// STATUS: 1
// RUN: check %s --entry sum_overflows --json
// STATUS: 1
// JSON: failures[0].kind = overflow
// RUN: check %s --entry divides_by_zero --json
// STATUS: 1
// JSON: failures[0].kind = division-by-zero
#include <assert.h>
#include <stdint.h>

void check_range_reduction(uint8_t size) {
    assert((uint64_t)((unsigned __int128)UINT64_MAX / 3 * size >> 64) <= size);
}

void carry_is_found(uint64_t a, uint64_t b) {
    assert((unsigned __int128)a + b <= UINT64_MAX);
}

void sum_overflows(int64_t high) {
    __int128 value = (__int128)((unsigned __int128)high << 64);
    assert(value + value != 1);
}

void divides_by_zero(uint8_t divisor) {
    assert((unsigned __int128)-1 / divisor != 0);
}
