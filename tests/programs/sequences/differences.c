/* States that differ in one small way, which only a later step shows. */
// RUN: explore %s -DWAY=1
// STATUS: 1
// OUTPUT: [uninitialized]
// RUN: explore %s -DWAY=2
// STATUS: 1
// OUTPUT: `box->a != box->b` failed
// RUN: explore %s -DWAY=3
// STATUS: 1
// OUTPUT: [use-after-free]
// RUN: explore %s -DWAY=4
// STATUS: 1
// OUTPUT: [out-of-bounds]
// RUN: explore %s -DWAY=5
// STATUS: 1
// OUTPUT: `box->a < box->b` failed
// RUN: explore %s -DWAY=6
// STATUS: 1
// OUTPUT: `!lh_set_add(&box->seen, box->a)` failed
// RUN: explore %s -DWAY=7
// STATUS: 1
// OUTPUT: `box->number % 2 == 0` failed
// RUN: explore %s -DWAY=8 --ignore leak
// STATUS: 1
// OUTPUT: `*hidden == 0` failed
// RUN: explore %s -DWAY=9
// STATUS: 1
// OUTPUT: `box->number < 10` failed
// RUN: explore %s -DWAY=10
// STATUS: 1
// OUTPUT: `box->a != box->b` failed
// RUN: explore %s -DWAY=11
// STATUS: 1
// OUTPUT: `(char *)(box->mixed & ~HIGH_TAG) == box->a` failed
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

#define HIGH_TAG ((uintptr_t)1 << 60)

struct box {
    bool is_full;
    char *a, *b;
    unsigned number;
    lh_set seen;
    uintptr_t mixed;
};

LH_INIT struct box *start(void) {
    return calloc(1, sizeof(struct box));
}

static void fill(struct box *box, bool is_odd, unsigned x, unsigned y) {
    lh_assume(!box->is_full);
    box->is_full = true;
    box->a = WAY == 1 && is_odd ? malloc(2) : calloc(WAY == 4 && is_odd ? 1 : 2, 1);
    box->b = WAY == 2 && is_odd ? box->a : calloc(2, 1);
    if (WAY == 3 && is_odd)
        free(box->a);
    if (WAY == 5)
        lh_assume(is_odd ? box->b < box->a : box->a < box->b);
    if (WAY == 6)
        lh_set_add(&box->seen, is_odd ? box->b : box->a);
    if (WAY == 7)
        lh_assume(x == 2 * y + is_odd);
    if (WAY == 9)
        lh_assume(x < y && y < 11U + is_odd);
    box->number = x;
    if (WAY == 10) { /* Only a block that comes later can have the freed one's address. */
        char *later = is_odd ? NULL : calloc(2, 1);
        free(box->a);
        free(box->b);
        box->a = later ? later : calloc(2, 1);
    }
    if (WAY == 11) { /* The blocks change places, so that the tagged pointer is the same number. */
        char *first = box->a;
        box->a = is_odd ? box->b : first;
        box->b = is_odd ? first : box->b;
        box->mixed = (uintptr_t)first | HIGH_TAG;
    }
    if (WAY == 8)
        box->mixed = (uintptr_t)memset(malloc(1), is_odd, 1) ^ (uintptr_t)box->a;
}

LH_STEP void fill_well(struct box *box, unsigned x, unsigned y) {
    fill(box, false, x, y);
}

LH_STEP void fill_oddly(struct box *box, unsigned x, unsigned y) {
    fill(box, true, x, y);
}

LH_STEP void use(struct box *box) {
    lh_assume(box->is_full);
    assert(box->a[1] == 0);
    assert(box->a != box->b);
    if (WAY == 5)
        assert(box->a < box->b);
    if (WAY == 6)
        assert(!lh_set_add(&box->seen, box->a));
    if (WAY == 7)
        assert(box->number % 2 == 0);
    if (WAY == 9)
        assert(box->number < 10);
    if (WAY == 11)
        assert((char *)(box->mixed & ~HIGH_TAG) == box->a);
    char *hidden = (char *)(box->mixed ^ (uintptr_t)box->a);
    if (WAY == 8)
        assert(*hidden == 0);
}
