// clang-format off
// RUN: summarize %s --entry square_unless_42
// OUTPUT: result = {(17 | x == 42), (x * x | x != 42)}
// OUTPUT: // before: path x == 42
// RUN: summarize %s --entry square_unless_42 --json
// JSON: result_cases[1].guard = x != 42
// JSON: statements.length = 3
// JSON: statements[0].after.condition = x != 42
// JSON: symbols[0].kind = parameter
// RUN: summarize %s --entry equal_values_combine --json
// JSON: result = {(6 | a <= 0 && b <= 0), (2 | a > 0 || b > 0)}
// JSON: statements[4].after.condition = a <= 0 && b > 0
// JSON: statements[1].after.condition = true
// RUN: summarize %s --entry same_condition_twice --json
// JSON: result = 1
// JSON: result_inputs.length = 0
// RUN: summarize %s --entry guarded --json
// JSON: returns_if = n >= 0
// JSON: stops_if = n < 0
// RUN: summarize %s --entry square_unless
// STATUS: 2
// OUTPUT: the nearest is `square_unless_42`
// RUN: summarize %s
// STATUS: 2
// OUTPUT: --entry
// clang-format on
#include <assert.h>

int square_unless_42(int x) {
    if (x == 42)
        return 17;
    return x * x;
}

int equal_values_combine(int a, int b) {
    int y = 5;
    if (a > 0)
        y = 1;
    else if (b > 0)
        y = 1;
    return y + 1;
}

int same_condition_twice(int a) {
    int y = 0, z = 1;
    if (a < 3)
        y = 1;
    if (a < 3)
        z = y;
    return z;
}

int guarded(int n) {
    assert(n >= 0);
    return n;
}
