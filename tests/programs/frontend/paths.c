// The library model and the builtins split no path of their own.
// RUN: check %s --scope 1 --json
// JSON: verdict = holds
// JSON: paths = 1
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

int check_quiet(unsigned char c, short n) {
    printf("%d %c %x\n", n, c, n);
    fprintf(stderr, "%d\n", n);
    return isalpha(c) + toupper(c) + abs(n) + __builtin_popcount(c);
}
