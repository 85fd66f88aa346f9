#include <assert.h>
#include <lazyheap.h>

static int count;

LH_STEP void up(void) {
    assert(++count < 3);
}

LH_STEP void down(void) {
    count -= count > 0;
}
