// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdint.h>

static void bits(unsigned n, uint64_t wide, uint16_t narrow) {
    assert(__builtin_ctz(n) == 4 && __builtin_clz(n) == 19 && __builtin_popcount(n) == 4);
    assert(__builtin_ctzl(wide) == 3 && __builtin_clzl(wide) == 7 &&
           __builtin_popcountl(wide) == 13);
    assert(__builtin_ffs(n) == 5 && __builtin_ffs(n - n) == 0 && __builtin_parity(n) == 0);
    assert(__builtin_bswap64(wide) == 0x0807060504030201 && __builtin_bswap16(narrow) == 0x3412);
    assert(__builtin_bswap32(n) == 0x30120000);
    assert(!__builtin_constant_p(n) && __builtin_expect(n, 0) == n);
    __builtin_prefetch(&narrow);
#ifdef __clang__
    assert(__builtin_rotateleft32(n, n / 193) == 0x30000012 && __builtin_rotateright32(n, 32) == n);
    assert(__builtin_bitreverse16(narrow) == 0x2c48);
    int level = -1;
    assert(__atomic_fetch_max(&level, 4, 0) == -1 && __atomic_fetch_min(&level, -2, 0) == 4);
    assert(__atomic_fetch_nand(&level, 3, 0) == -2 && level == -3);
#endif
    __asm__ volatile("" ::: "memory");
    __asm__("" : "+r"(n));
    assert(n == 0x1230);
}

static void overflows(int most, unsigned long huge, unsigned long zero) {
    int n;
    unsigned long u;
    assert(__builtin_add_overflow(most, 1, &n) && n == INT_MIN);
    assert(!__builtin_sub_overflow(-1, most, &n) && __builtin_mul_overflow(most, 2, &n) && n == -2);
    assert(__builtin_add_overflow(huge, huge, &u) && u == 0);
    assert(__builtin_sub_overflow(zero, huge, &u) && !__builtin_sub_overflow(huge, huge, &u));
    assert(__builtin_mul_overflow(huge, 2UL, &u) && !__builtin_mul_overflow(huge, zero, &u));
    assert(__builtin_add_overflow(most, 1U, &n) && !__builtin_add_overflow(-most, 1U, &n));
}

static void floats(double x, float y, double zero) {
    double undefined = zero / zero, endless = x / zero;
    assert(fabs(x) == 2.5 && -x == 2.5 && copysign(y, x) == -0.25 && x * y + 1 == 0.375);
    assert((int)x == -2 && (unsigned)(y * 9) == 2 && (float)x < y && x <= x && y >= x && x != y);
    assert(undefined != undefined && !(undefined <= x) && !(undefined >= x));
    assert(isnan(undefined) && !isnan(x) && isinf(endless) && !isinf(y) && isfinite(zero));
    assert(signbit(x) && islessgreater(x, y) && isunordered(x, undefined));
    assert(isnormal(y) && !isnormal(zero));
}

static void atomics(void) {
    atomic_int counter = 5;
    int expected = 1, plain = 6, *_Atomic pointer = &plain;
    assert(atomic_fetch_add(&counter, 2) == 5 && counter++ == 7);
    counter *= 2;
    assert(!atomic_compare_exchange_strong(&counter, &expected, 0) && expected == 16);
    assert(atomic_compare_exchange_strong(&counter, &expected, 3) && counter == 3);
    assert(atomic_exchange(&pointer, &expected) == &plain && *atomic_load(&pointer) == 16);
    assert(__sync_fetch_and_xor(&plain, 3) == 6 && __sync_val_compare_and_swap(&plain, 5, 1) == 5);
    atomic_thread_fence(memory_order_seq_cst);
}

int main(void) {
    bits(0x1230, 0x0102030405060708, 0x1234);
    overflows(INT_MAX, 1UL << 63, 0);
    floats(-2.5, 0.25f, 0);
    atomics();
}
