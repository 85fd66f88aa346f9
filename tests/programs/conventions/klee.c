// KLEE's conventions.
// RUN: check %s --entry in_range --scope 3
// OUTPUT: KLEE's conventions
// OUTPUT: leaks are not judged
// RUN: check %s --entry in_range --scope 1 --judge leak
// STATUS: 1
// OUTPUT: [leak]
// RUN: check %s --entry asserts --scope 3
// STATUS: 1
// OUTPUT: [assertion]
// OUTPUT: `text[2] != 'k' || way != 6`
// RUN: check %s --entry past_object --scope 3
// STATUS: 1
// OUTPUT: [assertion]
// RUN: check %s --entry unknown --scope 1
// STATUS: 3
// OUTPUT: klee_is_symbolic
#include <klee/klee.h>
#include <stdlib.h>

void in_range(void) {
    int at = klee_range(-1, 4, "at"), *block = malloc(3 * sizeof *block);
    klee_prefer_cex(block, at == 1);
    klee_print_expr("at", at);
    if (at == 3)
        exit(2);
    if (at < 0)
        klee_silent_exit(1);
    block[klee_get_value_i32(at)] = klee_int("value");
    klee_assert(klee_get_obj_size(block) == 12 && klee_choose(2) < 2);
}

void asserts(void) {
    char text[3];
    klee_make_symbolic(text, sizeof text, "text");
    uintptr_t way = klee_choose(9);
    klee_assume(way << 32);
    klee_assert(text[2] != 'k' || way != 6);
}

void past_object(void) {
    static char bytes[6];
    klee_check_memory_access(bytes + 2, (size_t)klee_range(0, 6, "size"));
}

void unknown(void) {
    klee_assert(klee_is_symbolic(klee_int("value")));
}
