/* A key that is gone leaves a gap between its neighbours. A state with the gap, which comes first,
 * must not cover one without it, although the keys are only compared until later. */
// RUN: explore %s --json
// STATUS: 1
// JSON: failures[0].steps = 4
// JSON: failures[0].sequence[2].call = finish_slowly(&span);
//
// RUN: explore %s -DONLY_COMPARES --json
// JSON: closed = true
// JSON: states = 4
#include <assert.h>
#include <lazyheap.h>

struct span {
    int stage, low, high;
};

LH_INIT void start(struct span *span) {
    *span = (struct span){0};
}

LH_STEP void open_around(struct span *span, int low, int middle, int high) {
    lh_assume(span->stage == 0 && low < middle && middle < high);
    *span = (struct span){2, low, high};
}

LH_STEP void open_slowly(struct span *span, int low, int high) {
    lh_assume(span->stage == 0 && low < high);
    *span = (struct span){1, low, high};
}

LH_STEP void finish_slowly(struct span *span) {
    lh_assume(span->stage == 1);
    span->stage = 2;
}

LH_STEP void wait_a_step(struct span *span) {
    lh_assume(span->stage == 2);
    span->stage = 3;
}

LH_STEP void test(struct span *span) {
    lh_assume(span->stage == 3);
#ifdef ONLY_COMPARES
    assert(span->low < span->high);
#else
    assert(span->low + 1 < span->high);
#endif
}
