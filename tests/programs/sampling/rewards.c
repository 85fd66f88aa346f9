// clang-format off
// RUN: sample %s --json
// JSON: best_cost = 2
// JSON: least_cost = 1
// JSON: samples = 3
// RUN: sample %s --json --reward branches
// JSON: best_cost = 6
// RUN: sample %s --json --reward branches --inside spin
// JSON: best_cost = 4
// JSON: least_cost = 0
// RUN: sample %s --json --reward bytes
// JSON: best_cost = 24
// RUN: sample %s --json --reward cost
// JSON: best_cost = 100
// JSON: least_cost = -1
// RUN: sample %s --json --reward cost --weighted --search rl
// JSON: best_cost = 1000
// JSON: weights.best_inputs = 10
// JSON: weights.inputs = 256
// JSON: weights.exact = true
// RUN: sample %s --inside spn
// STATUS: 2
// OUTPUT: the nearest is `spin`
// RUN: complexity %s --sizes 3..1
// STATUS: 2
// OUTPUT: sizes ascend
// clang-format on
#include <lazyheap.h>
#include <stdlib.h>

static void spin(void) {
    for (int i = 0; i < 3; i++)
        free(malloc(8));
}

void check_costs(unsigned char x) {
    if (x < 10) {
        lh_cost(100);
    } else if (x < 200) {
        spin();
        lh_cost(2);
    } else {
        lh_cost(-1);
    }
}
