#include "machine/program/math_functions.h"

double lh_math(MathFunction function, double x, double y);

#define DEFINE(name)                                                                               \
    double name(double x) {                                                                        \
        return lh_math(MATH_##name, x, 0);                                                         \
    }
UNARY_MATH_FUNCTIONS(DEFINE)

double pow(double x, double y) {
    return lh_math(MATH_pow, x, y);
}

double fmin(double x, double y) {
    return x < y || y != y ? x : y;
}

double fmax(double x, double y) {
    return x > y || y != y ? x : y;
}
