// RUN: check %s --scope 1 --keep-going --json
// STATUS: 1
// JSON: failures.length = 6
// JSON: entries[0].verdict = holds
// JSON: entries[1].verdict = holds
// JSON: entries[2].verdict = holds
// JSON: entries[3].verdict = holds
// JSON: failures[0].kind = out-of-bounds
// JSON: failures[1].kind = uninitialized
// JSON: failures[2].kind = assertion
// JSON: failures[3].kind = leak
// JSON: failures[4].kind = out-of-bounds
// JSON: failures[5].kind = assertion
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

void check_two_places(unsigned n, unsigned i, unsigned j) {
    lh_assume(i < n && j < n);
    int *numbers = calloc(n, sizeof *numbers);
    numbers[i] = 7;
    numbers[0] += 1;
    assert(numbers[j] == 7 * (i == j) + (j == 0));
    free(numbers);
}

void check_local_array(unsigned short n) {
    char text[n + 1];
    text[n] = 0;
    assert(!text[n]);
}

void check_resize(unsigned n, unsigned m, unsigned i) {
    lh_assume(i < n && i < m);
    char *bytes = malloc(n);
    bytes[i] = 5;
    bytes = realloc(bytes, m);
    assert(bytes[i] == 5);
    free(bytes);
}

void **check_keeps_a_pointer(unsigned n) {
    void **slots = malloc((n + 1UL) * sizeof *slots);
    slots[n] = malloc(1);
    return slots;
}

void check_one_past(unsigned n) {
    lh_assume(n > 1000);
    char *bytes = malloc(n);
    bytes[n] = 0;
    free(bytes);
}

void check_grown_part(unsigned n, unsigned i) {
    lh_assume(n > 0 && i <= n);
    char *bytes = realloc(calloc(n, 1), n + 1UL);
    assert(bytes[i] == 0);
    free(bytes);
}

void check_alias(unsigned n, unsigned i) {
    lh_assume(i < n);
    char *bytes = malloc(n);
    bytes[n - 1] = 1;
    bytes[i] = 2;
    assert(bytes[n - 1] == 1);
    free(bytes);
}

void **check_overwrites_a_pointer(unsigned n, unsigned i) {
    lh_assume(i < n);
    void **slots = malloc(n * sizeof *slots);
    slots[n - 1] = malloc(1);
    slots[i] = NULL;
    return slots;
}

void check_long_fill(unsigned n, unsigned length) {
    char *bytes = malloc(n);
    memset(bytes, 1, length);
    free(bytes);
}

void check_past_the_limit_of_fixed_blocks(unsigned n) {
    char *bytes = malloc(n);
    assert(n < 300000000);
    free(bytes);
}
