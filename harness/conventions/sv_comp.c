/* The functions of SV-COMP's rules. The front end makes draws of __VERIFIER_nondet_*. */
#ifndef LH_NATIVE
#include "harness/conventions/model.h"
#endif

void MODEL(__VERIFIER_assume)(int condition) {
    lh_only_if(condition);
}

void MODEL(abort)(void) {
    lh_only_if(0);
}

void MODEL(reach_error)(void) {
    lh_fail("reach_error is never called");
}

void MODEL(__VERIFIER_error)(void) {
    lh_fail("__VERIFIER_error is never called");
}

void MODEL(__VERIFIER_assert)(int condition) {
    if (!condition)
        lh_fail("__VERIFIER_assert");
}

void MODEL(__VERIFIER_nondet_memory)(void *bytes, lh_size size) {
    lh_any_bytes(bytes, size, "__VERIFIER_nondet_memory");
}

/* There is one thread. */
void MODEL(__VERIFIER_atomic_begin)(void) {}
void MODEL(__VERIFIER_atomic_end)(void) {}
