// RUN: check %s --scope 1 --print-paths
// OUTPUT: if x >= 10
// OUTPUT: x in 12 .. 30 step 3
// OUTPUT: x in 0 | 3 | 9
// OUTPUT: x in 6
// OUTPUT: check_sets(x = 12)
// OUTPUT: Path 3
// ABSENT: Path 4
#include <lazyheap.h>

int check_sets(int x) {
    lh_assume((x >= 0) & (x <= 30) & (x % 3 == 0));
    if (x >= 10)
        return 2;
    if (x == 6)
        return 1;
    return 0;
}
