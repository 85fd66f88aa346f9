/* Natively, this evaluates each case of cases.h under the sanitizer and prints what it gave, as
 * results.h. Under lazyheap, each case is an entry that must give the same value or fault too. */
#include <assert.h>
#include <lazyheap.h>

#define CASE(n, A, a0, B, b0, C, c0, expression)                                                   \
    static uint64_t compute_##n(A a, B b, C c) {                                                   \
        return (uint64_t)expression;                                                               \
    }
#include "cases.h"
#undef CASE

#ifdef __LAZYHEAP__

#include "results.h"

/* A symbolic input is pinned in a roundabout way, so that the expression is still built as a term.
 */
#ifdef SYMBOLIC
#define INPUT(T, name, value)                                                                      \
    uint64_t name##_bits;                                                                          \
    lh_symbolic(&name##_bits, sizeof name##_bits, #name);                                          \
    lh_assume(name##_bits - (value) < 2 & (name##_bits & 1) == ((value)&1));                       \
    T name = (T)name##_bits
#else
#define INPUT(T, name, value) T name = (T)(value)
#endif

#define CASE(n, A, a0, B, b0, C, c0, expression)                                                   \
    void check_##n(void) {                                                                         \
        INPUT(A, a, a0);                                                                           \
        INPUT(B, b, b0);                                                                           \
        INPUT(C, c, c0);                                                                           \
        assert(compute_##n(a, b, c) == RESULT_##n);                                                \
    }
#include "cases.h"

#else

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static sigjmp_buf recovery;

static void recover(int signal) {
    siglongjmp(recovery, signal);
}

int main(void) {
    sigaction(SIGILL, &(struct sigaction){.sa_handler = recover}, NULL);
#define CASE(n, A, a0, B, b0, C, c0, expression)                                                   \
    if (sigsetjmp(recovery, 1))                                                                    \
        printf("#define RESULT_%d 0 /* check_%d faults */\n", n, n);                               \
    else                                                                                           \
        printf("#define RESULT_%d %luUL\n", n, compute_##n(a0, b0, c0));
#include "cases.h"
}

#endif
