// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

static int compare(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void numbers(void) {
    char *end;
    assert(atoi("  -12x") == -12 && atol("+7") == 7 && strtol("0x1F", NULL, 0) == 31);
    assert(strtol("017", NULL, 0) == 15 && strtol("zz", NULL, 36) == 1295);
    assert(strtol("0xg", &end, 16) == 0 && *end == 'x' && strtol(" -", &end, 10) == 0 &&
           *end == ' ');
    errno = 0;
    assert(strtol("-9223372036854775808", NULL, 10) == LONG_MIN && errno == 0);
    assert(strtoul("-1", NULL, 10) == ULONG_MAX && errno == 0);
    assert(strtoll("9223372036854775808", NULL, 10) == LLONG_MAX && errno == ERANGE);
    assert(strtoull("99999999999999999999", NULL, 10) == ULLONG_MAX);
    int n = -7;
    assert(abs(n) == 7 && labs(-n) == 7 && div(n, 2).rem == -1 && ldiv(n, 2).quot == -3);
}

static void allocation(size_t huge) {
    int *cells = calloc(2, sizeof *cells);
    cells[0] = 4;
    cells = realloc(cells, 3 * sizeof *cells);
    assert(cells[0] == 4 && cells[1] == 0);
    cells = realloc(cells, sizeof *cells);
    assert(cells[0] == 4 && !calloc(huge, 4) && errno == ENOMEM);
    free(cells);
    free(realloc(NULL, 1));
}

int main(void) {
    int cells[] = {5, 3, 9, 1, 3, 7, 0}, present = 7, absent = 4;
    qsort(cells, 7, sizeof *cells, compare);
    for (int i = 0; i < 7; i++)
        assert(cells[i] == "\0\1\3\3\5\7\11"[i]);
    assert(bsearch(&present, cells, 7, sizeof *cells, compare) == &cells[5]);
    assert(!bsearch(&absent, cells, 7, sizeof *cells, compare));
    numbers();
    allocation(SIZE_MAX / 2);
}
