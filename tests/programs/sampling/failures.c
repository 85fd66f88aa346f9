// clang-format off
// RUN: sample %s --entry check_divide --scope 4
// STATUS: 1
// OUTPUT: [division-by-zero]
// OUTPUT: Reproducer:
// ABSENT: none fails
// RUN: complexity %s --entry check_divide --sizes 1..5 --keep-going --json
// STATUS: 1
// JSON: failures.length = 1
// JSON: failures[0].scope = 3
// JSON: points.length = 5
// RUN: sample %s --entry check_nothing
// STATUS: 2
// OUTPUT: has no path
// RUN: sample %s --entry check_unknown --json
// STATUS: 3
// JSON: exhausted = false
// JSON: samples = 1
// JSON: gaps.length = 1
// RUN: sample %s --entry check_wide --weighted
// STATUS: 3
// OUTPUT: too many to weigh
// RUN: sample %s
// STATUS: 2
// OUTPUT: name one
// clang-format on
#include <lazyheap.h>

void missing(void);

int check_divide(void) {
    int positives = 0;
    for (int i = 0; i < lh_scope(); i++)
        if (lh_int("x") > 0)
            positives++;
    return 6 / (positives - 3);
}

void check_nothing(int x) {
    lh_assume(x > 5);
    lh_assume(x < 5);
}

void check_unknown(int x) {
    if (x == 7)
        missing();
}

void check_wide(void) {
    for (int i = 0; i < 40; i++)
        lh_int("x");
}
