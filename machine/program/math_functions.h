/* The functions of math.h that the host computes. BUILTIN_MATH takes a MathFunction. */
#pragma once

/* clang-format off */
#define UNARY_MATH_FUNCTIONS(X) \
    X(floor) X(ceil) X(trunc) X(round) X(sqrt) X(log) X(log2) X(log10) X(exp) X(exp2)
/* clang-format on */

#define MATH_ENUMERATOR(name) MATH_##name,
typedef enum { UNARY_MATH_FUNCTIONS(MATH_ENUMERATOR) MATH_pow } MathFunction;
