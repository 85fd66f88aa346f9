// RUN: complexity %s --sizes 1..12 --reward cost
// OUTPUT: none of the classes fits
// ABSENT: Runner-up
#include <lazyheap.h>

void check_permutations(void) {
    long count = 1;
    for (int i = 2; i <= lh_scope(); i++)
        count *= i;
    lh_cost(count);
}
