/* Mathematical integers, as far as sums of a few scaled 64-bit values need them. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h>

typedef __int128 Wide;

typedef struct {
    Wide low, high; /* Both included. */
} Interval;

/* Beyond every value that the solver works with, and safe to add to one. */
#define WIDE_INFINITY ((Wide)1 << 120)

static inline Wide power_of_two(unsigned exponent) {
    return (Wide)1 << exponent;
}

static inline Wide wide_abs(Wide value) {
    return value < 0 ? -value : value;
}

/* In all of these the divisor is positive. */
static inline Wide floor_mod(Wide value, Wide divisor) {
    assert(divisor > 0);
    if ((divisor & (divisor - 1)) == 0)
        return value & (divisor - 1);
    Wide rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

static inline Wide floor_div(Wide value, Wide divisor) {
    assert(divisor > 0);
    if (divisor == 1)
        return value;
    return (value < 0 ? value - divisor + 1 : value) / divisor;
}

static inline Wide ceiling_div(Wide value, Wide divisor) {
    return -floor_div(-value, divisor);
}

static inline Wide wide_gcd(Wide a, Wide b) {
    while (b != 0 && a != 1) {
        Wide rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

typedef struct {
    Wide divisor;
    bool truncates; /* Rounds toward zero, as C does; otherwise down. */
} Division;

static inline Wide division_apply(Division division, Wide value) {
    return division.truncates ? value / division.divisor : floor_div(value, division.divisor);
}

/* The dividends that give `quotient`. */
static inline Interval division_invert(Division division, Wide quotient) {
    Wide product = quotient * division.divisor, slack = division.divisor - 1;
    return (Interval){division.truncates && quotient <= 0 ? product - slack : product,
                      division.truncates && quotient < 0 ? product : product + slack};
}

/* The values of a C integer type. */
static inline Interval type_range(unsigned width, bool is_signed) {
    Wide low = is_signed ? -power_of_two(width - 1) : 0;
    return (Interval){low, low + power_of_two(width) - 1};
}
