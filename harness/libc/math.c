#include "harness/libc/model.h"
#include "machine/program/math_functions.h"

double lh_math(MathFunction function, double x, double y);

/* The arguments are concrete, so these tests add no path. */
static double compute(MathFunction function, double x, double y) {
    double result = lh_math(function, x, y);
    bool may_vanish =
        function == MATH_exp || function == MATH_exp2 || (function == MATH_pow && x != 0);
    if (__builtin_isnan(result) && !__builtin_isnan(x) && !__builtin_isnan(y))
        errno = EDOM;
    else if (__builtin_isfinite(x) && __builtin_isfinite(y) &&
             (__builtin_isinf(result) || (result == 0 && may_vanish)))
        errno = ERANGE;
    return result;
}

#define DEFINE(name)                                                                               \
    double name(double x) {                                                                        \
        return compute(MATH_##name, x, 0);                                                         \
    }
UNARY_MATH_FUNCTIONS(DEFINE)

double pow(double x, double y) {
    return compute(MATH_pow, x, y);
}

double fmin(double x, double y) {
    return x < y || y != y ? x : y;
}

double fmax(double x, double y) {
    return x > y || y != y ? x : y;
}
