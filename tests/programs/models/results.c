// Results that depend on symbolic arguments are exact.
// RUN: check %s --scope 2 --entry counts
// RUN: check %s --scope 2 --entry counts_add_no_path --json
// JSON: paths = 1
// RUN: check %s --scope 1 --entry float_count
// STATUS: 3
// RUN: check %s --scope 1 --entry no_memory --fail-allocations
// RUN: check %s --scope 1 --entry too_much
// RUN: check %s --scope 1 --entry sorts
// OUTPUT: qsort keeps equal items in their order
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define AGREES(...) assert(printf(__VA_ARGS__) == snprintf(NULL, 0, __VA_ARGS__))

void counts(signed char n) {
    AGREES("%d|%+3hhd|%.0hhd|%.2hhu", n, n, n, n);
    AGREES("%#hho|%#.0hho|%#.3hho|%#hhx|%lu", n, n, n, n, (unsigned long)(n & 3) << 62);
}

void counts_add_no_path(long n, double x) {
    printf("%f", x);
    assert(printf("%ld\n", n) >= 2);
}

int float_count(double x) {
    return printf("%f", x);
}

void no_memory(void) {
    void *block = malloc(1);
    assert(errno == (block ? 0 : ENOMEM));
    free(block);
}

void too_much(void) {
    assert(!malloc((size_t)-1) && errno == ENOMEM);
}

static int by_value(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}

void sorts(void) {
    char letters[] = "ba";
    qsort(letters, 2, 1, by_value);
    assert(letters[0] == 'a');
}
