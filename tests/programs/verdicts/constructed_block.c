/* A block that a constructor has allocated is part of the heap that a failure shows. */
// RUN: check %s --scope 1
// STATUS: 1
// OUTPUT: value = 7
// ABSENT: on the stack
#include <assert.h>
#include <stdlib.h>

static int *cache;

__attribute__((constructor)) static void start(void) {
    cache = malloc(sizeof *cache);
    *cache = 7;
}

void check_cache(void) {
    assert(*cache != 7);
}
