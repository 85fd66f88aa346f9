/* No block is so large that a pointer to its end wraps around. */
// RUN: check %s --scope 1
#include <assert.h>
#include <stdlib.h>

void check_end(size_t size) {
    char *block = malloc(size);
    assert(block + size >= block);
    free(block);
}
