// Every two accesses to a block of symbolic size leave what they leave in a plain array.
// RUN: check %s --scope 1 --tune listed_sizes=1 --tune listed_indices=1
// RUN: check %s --scope 1 --tune listed_sizes=1
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 7 };

void check_accesses(unsigned char n, unsigned char i, unsigned char j, unsigned char k) {
    lh_assume(n >= 5 && n <= ROOM);
    char plain[ROOM], *open = malloc(n);
    memset(open, 9, n);
    memset(plain, 9, ROOM);
    int first = lh_choose(1, 3), second = lh_choose(1, 2);
    lh_assume(i + first <= n && j + second <= n && k + 2 < n);
    memcpy(open + i, "abc", first);
    memmove(open + j, open + k, second);
    open = realloc(open, n - 1);
    short got, wanted;
    memcpy(&got, open + k, 2);
    memcpy(plain + i, "abc", first);
    memmove(plain + j, plain + k, second);
    memcpy(&wanted, plain + k, 2);
    assert(got == wanted && memcmp(open, plain, n - 1) == 0);
    free(open);
}
