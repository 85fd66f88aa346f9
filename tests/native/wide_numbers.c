/* Prints what 128-bit integers and long doubles give on edge cases and on seeded random values. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Wide;

static const struct {
    char before;
    long double value;
} third = {1, 1.0L / 3};

static void show(Wide bits) {
    printf("%lx:%lx ", (unsigned long)(bits >> 64), (unsigned long)bits);
}

static void show_real(long double number) {
    Wide bits = 0;
    memcpy(&bits, &number, 10);
    show(bits);
}

static void show_extra(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    show((Wide)va_arg(arguments, int));
    show(va_arg(arguments, Wide));
    show_real(va_arg(arguments, long double));
    va_end(arguments);
}

static void try_integers(Wide a, Wide b) {
    __int128 x = (__int128)a, y = (__int128)b, result;
    unsigned count = b % 128;
    show(a + b), show(a - b), show(a * b), show(a << count), show(a >> count),
        show((Wide)(x >> count));
    show((a < b) + 2 * (x < y) + 4 * (a == b) + 8 * (x >= y));
    if (b && y != -1)
        show(a / b), show(a % b), show((Wide)(x / y)), show((Wide)(x % y));
    show(__builtin_add_overflow(x, y, &result)), show((Wide)result);
    show(__builtin_sub_overflow(a, b, &a)), show(__builtin_mul_overflow(a, b, &b)), show(b);
    int64_t small;
    show(__builtin_mul_overflow((uint64_t)x, (int64_t)y, &small)), show((Wide)small);
}

static void try_reals(Wide a, Wide b) {
    long double x = (long double)(__int128)a * third.value, y = (long double)b + 0.5L;
    show_real(x + y), show_real(x - y), show_real(x / y), show_real(-__builtin_fabsl(x));
    show_real((float)a), show_real((double)x), show_real(__builtin_copysignl(y, x));
    show((Wide)(__int128)x), show((Wide)((double)a / 2)), show((x < y) + 2 * (x != y));
    show_extra(3, 1, a, y);
}

int main(void) {
    Wide values[12] = {0, 1, (Wide)-1, UINT64_MAX, (Wide)1 << 64, (Wide)1 << 127};
    for (int i = 6; i < 12; i++)
        values[i] =
            (values[i - 1] * 0xda942042e4dd58b5 + 12345 + values[3] * (Wide)i * values[3]) >>
            13 * (i % 3);
    for (int i = 0; i < 12 * 12; i++) {
        try_integers(values[i / 12], values[i % 12]);
        try_reals(values[i / 12], values[i % 12]);
        puts("");
    }
    return 0;
}
