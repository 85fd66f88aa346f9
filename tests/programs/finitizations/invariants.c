// clang-format off
// RUN: check %s --scope 1
// OUTPUT: invariant repOK(range)
// OUTPUT: invariant repOK_inside(range, x)
// OUTPUT: repOK_other is not assumed
// RUN: check %s --scope 1 --invariant repOK
// STATUS: 1
// RUN: check %s --scope 1 --entry not_leading
// STATUS: 1
// RUN: check %s --scope 1 --entry marked
// STATUS: 1
// RUN: check %s --scope 1 --entry unconstrained
// OUTPUT: no invariant
// RUN: check %s --scope 1 --invariant repOK_other
// STATUS: 2
// OUTPUT: no entry has unmarked parameters
// RUN: check %s --scope 1 --invariant repok
// STATUS: 2
// OUTPUT: did you mean `repOK`?
// clang-format on
#include <assert.h>
#include <lazyheap.h>

typedef struct {
    int low, high;
} Range;

typedef const Range *View;

static bool repOK(View range) {
    return range->low <= range->high;
}

bool repOK_inside(const Range *range, int x) {
    return x >= range->low;
}

bool repOK_other(const long *other) {
    return *other > 0;
}

void check_all_apply(volatile Range *range, const int x, Range *second) {
    assert(range->low <= range->high && x >= range->low && second->low <= second->high);
}

void not_leading(char first, Range *range, int x) {
    (void)first;
    assert(x >= range->low);
}

void marked(LH_FRESH Range *range) {
    assert(range->low <= range->high);
}

void unconstrained(bool flag) {
    assert(flag == 0 || flag == 1);
}
