/* Tricks on bits, each against its definition. */
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>

void check_round_up_to_power(uint32_t n) {
    lh_assume(n > 1 && n <= 1U << 31);
    uint32_t smeared = n - 1;
    for (int shift = 1; shift < 32; shift *= 2)
        smeared |= smeared >> shift;
    assert(smeared + 1 == 1U << (32 - __builtin_clz(n - 1)));
}

void check_lowest_bit(uint64_t word) {
    lh_assume(word != 0);
    assert((word & -word) == 1ULL << __builtin_ctzll(word));
}

void check_bitmap(unsigned char set, unsigned char cleared, unsigned char asked) {
    uint8_t map[32] = {0};
    map[set / 8] |= 1 << set % 8;
    map[cleared / 8] &= ~(1 << cleared % 8);
    assert((map[asked / 8] >> asked % 8 & 1) == (asked == set && asked != cleared));
}

void check_varint(uint32_t number) {
    uint8_t bytes[5];
    int length = 0;
    for (uint32_t rest = number; bytes[length++] = (rest & 127) | (rest > 127) << 7, rest > 127;)
        rest >>= 7;
    uint32_t decoded = 0;
    for (int i = 0; i < length; i++)
        decoded |= (uint32_t)(bytes[i] & 127) << 7 * i;
    assert(decoded == number);
}

void check_xorshift_never_sticks(uint32_t state) {
    lh_assume(state != 0);
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    assert(state != 0);
}

void check_division_of_bytes(uint8_t a, uint8_t b) {
    lh_assume(b != 0);
    assert((a + b - 1) / b * b >= a && a / b * b + a % b == a);
}

void check_order_of_low_halves(uint64_t a, uint64_t b, uint64_t c) {
    if ((int32_t)a < (int32_t)b && (int32_t)b < (int32_t)c)
        assert((int32_t)a < (int32_t)c && a != c);
}
