// An index so large that it reaches the machine's next object is still out of bounds.
// RUN: check %s --scope 1 --json
// STATUS: 1
// JSON: failures[0].kind = out-of-bounds
#include <stdlib.h>

void check_far_index(void) {
    int *near = malloc(8), *next = malloc(8);
    int index = (1 << 30) + 12;
    near[index] = 1;
    free(near);
    free(next);
}
