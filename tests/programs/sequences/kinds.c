/* Each of the other kinds of failure, two steps in. */
// RUN: explore %s --keep-going --steps 3 --json
// STATUS: 1
// JSON: failures.length = 5
// JSON: failures[0].kind = division-by-zero
// JSON: failures[1].kind = overflow
// JSON: failures[2].kind = invalid-free
// JSON: failures[3].kind = nontermination
// JSON: failures[4].kind = use-after-free
// JSON: failures[4].steps = 2
//
// RUN: explore %s --step arm --step divide --ignore division-by-zero
// OUTPUT: holds for sequences of any length
//
// RUN: explore %s --step divide
// STATUS: 2
// OUTPUT: every step is assumed away
//
// RUN: explore %s --step arm --step call_out
// STATUS: 3
// OUTPUT: a function with no body is called
// ABSENT: any length
#include <lazyheap.h>
#include <stdlib.h>

static int is_armed, *local;

LH_STEP void arm(void) {
    int variable = 0;
    local = &variable;
    is_armed = 1;
}

LH_STEP unsigned divide(unsigned by) {
    lh_assume(is_armed);
    return 6 / by;
}

LH_STEP int add(int x) {
    return x + is_armed;
}

LH_STEP void release(void) {
    lh_assume(is_armed);
    void *volatile block = &is_armed;
    free(block);
}

LH_STEP void spin(void) {
    while (*(volatile int *)&is_armed)
        continue;
}

LH_STEP int peek(void) {
    return is_armed ? *local : 0;
}

void elsewhere(void);

void call_out(void) {
    elsewhere();
}
