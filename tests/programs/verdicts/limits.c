// A limit or a missing construct is never taken for an answer, in an entry or in an invariant.
// RUN: check %s --scope 2 --entry check_long --max-steps 10000
// STATUS: 3
// OUTPUT: limits.c:
// ABSENT: nontermination
// RUN: check %s --scope 2 --entry check_slow_invariant --max-steps 10000
// STATUS: 3
// RUN: check %s --scope 2 --entry check_unknown_call --json
// STATUS: 3
// JSON: entries[0].gaps[0].line = 43
// OUTPUT: elsewhere
// RUN: check %s --scope 2 --entry check_unknown_invariant
// STATUS: 3
// OUTPUT: elsewhere
#include <lazyheap.h>

int elsewhere(void);

struct slow {
    int x;
};

struct unknown {
    int x;
};

void check_long(void) {
    for (unsigned long i = 0; i < 1UL << 60; i++) {
    }
}

bool repOK_slow(const struct slow *slow) {
    if (slow->x == 1)
        check_long();
    return true;
}

bool repOK_unknown(const struct unknown *unknown) {
    return unknown->x != 1 || elsewhere();
}

int check_unknown_call(int x) {
    return x == 1 ? elsewhere() : 0;
}

void check_slow_invariant(struct slow *slow) {
    lh_assume(slow->x == 1);
}

void check_unknown_invariant(struct unknown *unknown) {
    if (unknown->x == 1)
        __builtin_trap();
}
