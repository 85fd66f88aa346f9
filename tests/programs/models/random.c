// RUN: check %s --scope 1 --entry check_range
// OUTPUT: holds
// RUN: check %s --scope 1 --entry check_rare_number
// STATUS: 1
// OUTPUT: 12345
#include <assert.h>
#include <stdlib.h>

void check_range(void) {
    srand(1);
    assert(rand() % 6 >= 0 && random() <= RAND_MAX && lrand48() >= 0);
}

void check_rare_number(void) {
    assert(rand() != 12345 || random() != 7);
}
