/* An allocator that rounds sizes up. Once a size is fixed, what follows from it is a number, so
 * there is a state for each of the tops 0, 8, ... 64. */
// RUN: explore %s --json
// JSON: closed = true
// JSON: states = 9
//
// RUN: explore %s -DWRAPS
// STATUS: 1
// OUTPUT: take(18446744073709551609);
#include <assert.h>
#include <lazyheap.h>

static struct {
    char *headers[9];
    size_t top;
} arena;

LH_STEP void take(size_t size) {
    size_t rounded = (size + 7) & ~(size_t)7;
#ifndef WRAPS
    lh_assume(rounded >= size);
#endif
    lh_assume(rounded <= 64 - arena.top);
    arena.top += rounded;
    *(char **)((char *)arena.headers + arena.top) = (char *)&arena;
    *(char **)((char *)arena.headers + arena.top) = NULL;
    assert(rounded >= size);
}

LH_STEP void release(void) {
    arena.top = 0;
}
