// A file may declare CBMC's names in its own way, or define them and so follow no convention.
// RUN: check %s --scope 1
// STATUS: 1
// OUTPUT: [assertion]
// OUTPUT: nondet_int = 4
// RUN: check %s --scope 1 -DDEFINES --json
// STATUS: 1
// JSON: conventions.length = 0
// JSON: failures[0].kind = leak
#include <lazyheap.h>
#include <stdlib.h>

void __CPROVER_assume(int), __CPROVER_assert(int, char *);
int nondet_int(void);

#ifdef DEFINES
void __CPROVER_assume(int condition) {
    lh_assume(condition);
}

void __CPROVER_assert(int condition, char *text) {}

int nondet_int(void) {
    return lh_int("own");
}
#endif

int main(void) {
    int n = nondet_int();
    (void)!malloc(1);
    __CPROVER_assume((n & 260) != 0 && n > 0);
    __CPROVER_assert(n > 4, "large");
}
