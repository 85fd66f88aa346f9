// Faults that the compiler would fold away, or that memory alone would not show.
// RUN: check %s --scope 1 --entry add
// STATUS: 1
// OUTPUT: overflow
// RUN: check %s --scope 1 --entry shift --json
// STATUS: 1
// JSON: failures[0].kind = overflow
// RUN: check %s --scope 1 --entry divide --json
// STATUS: 1
// JSON: failures[0].kind = division-by-zero
// RUN: check %s --scope 1 --entry into_neighbour --json
// STATUS: 1
// JSON: failures[0].kind = out-of-bounds
// RUN: check %s --scope 1 --entry maybe_set --json
// STATUS: 1
// JSON: failures[0].kind = uninitialized
// RUN: check %s --scope 1 --entry after_block --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// RUN: check %s --scope 1 --entry claims_too_much --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 1 --entry wraps --ignore overflow
// RUN: check %s --scope 1 --entry add -- -fwrapv
#include <assert.h>
#include <limits.h>

void add(void) {
    (void)(INT_MAX + 1);
}

void shift(void) {
    (void)(1 << 31);
}

void divide(void) {
    (void)(1 / 0);
}

void into_neighbour(unsigned i) {
    struct {
        int cells[2], neighbour;
    } pair;
    pair.cells[i % 3] = 0;
}

void maybe_set(int is_set) {
    int x;
    if (is_set)
        x = 7;
    assert(x == 7);
}

void after_block(void) {
    int *kept;
    {
        int inner = 1;
        kept = &inner;
    }
    *kept = 2;
}

void claims_too_much(int n) {
    if (n == 5)
        __builtin_unreachable();
}

void wraps(void) {
    int most = INT_MAX;
    assert(most + 1 == INT_MIN && most << 1 == -2 && INT_MAX + 1 == INT_MIN);
}
