// SV-COMP's conventions.
// RUN: check %s --entry guarded --scope 3
// OUTPUT: SV-COMP's conventions
// RUN: check %s --entry reaches_error --scope 3
// STATUS: 1
// OUTPUT: [assertion]
// OUTPUT: __VERIFIER_nondet_ushort = 40000
// RUN: check %s --entry old_error --scope 3
// STATUS: 1
// OUTPUT: [assertion]
// RUN: check %s --entry every_type --scope 3
// STATUS: 1
// OUTPUT: [assertion]
// RUN: check %s --entry loses_block --scope 3
// STATUS: 1
// OUTPUT: [leak]
#include <stdlib.h>

unsigned short __VERIFIER_nondet_ushort(void);
_Bool __VERIFIER_nondet_bool(void);
char __VERIFIER_nondet_char(void);
long __VERIFIER_nondet_long(void);
float __VERIFIER_nondet_float(void);
void __VERIFIER_assume(int), __VERIFIER_error(void);

void reach_error(void) {}

void guarded(void) {
    int n = __VERIFIER_nondet_int();
    __VERIFIER_assume(n > 0);
    if (n > 9)
        abort();
    if (n == 9)
        exit(1);
    if (n * n > 64 || __VERIFIER_nondet_bool() > 1)
        reach_error();
}

void reaches_error(void) {
    if (__VERIFIER_nondet_ushort() == 40000) {
        reach_error();
        abort();
    }
}

void old_error(void) {
    if (__VERIFIER_nondet_bool())
        __VERIFIER_error();
}

void every_type(void) {
    union {
        float number;
        int bits;
    } any = {__VERIFIER_nondet_float()};
    if (__VERIFIER_nondet_char() == -3 && __VERIFIER_nondet_long() == -(1L << 40) && any.bits == 77)
        __VERIFIER_error();
}

void loses_block(void) {
    if (__VERIFIER_nondet_bool())
        (void)!malloc(1);
}
