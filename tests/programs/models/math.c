// RUN: check %s --scope 1 --entry check_values
// OUTPUT: holds
// RUN: check %s --scope 1 --entry check_symbolic
// STATUS: 3
// OUTPUT: symbolic number
#include <assert.h>
#include <math.h>

void check_values(void) {
    double x = 2.5;
    assert(floor(x) == 2 && ceil(x) == 3 && trunc(-x) == -2 && round(x) == 3);
    assert(sqrt(x * x) == x && pow(x, 2) == 6.25 && log2(exp2(x + 0.5)) == 3);
    assert(log10(x * 40) == 2 && log(exp(x - x)) == 0);
    assert(fmin(x, 1) == 1 && fmax(x, 1) == x && fmax(x, NAN) == x && fmin(NAN, x) == x);
}

void check_symbolic(double x) {
    assert(floor(x) != 1);
}
