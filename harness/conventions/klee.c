/* The functions of <klee/klee.h>. */
#ifndef LH_NATIVE
#include "harness/conventions/model.h"
#endif

void MODEL(klee_make_symbolic)(void *bytes, lh_size size, const char *name) {
    lh_any_bytes(bytes, size, name);
}

int MODEL(klee_int)(const char *name) {
    return (int)lh_any_bits(name, 32);
}

int MODEL(klee_range)(int first, int end, const char *name) {
    int value = (int)lh_any_bits(name, 32);
    if (first >= end)
        lh_fail("the range of klee_range is not empty");
    lh_only_if((value >= first) & (value < end));
    return value;
}

lh_size MODEL(klee_choose)(lh_size count) {
    lh_size value = lh_any_bits("klee_choose", 64);
    lh_only_if(value < count);
    return value;
}

void MODEL(klee_assume)(lh_size condition) {
    lh_only_if(condition);
}

void MODEL(klee_silent_exit)(int status) {
    (void)status;
    lh_end_run();
}

void MODEL(klee_abort)(void) {
    lh_fail("klee_abort is never called");
}

void MODEL(klee_report_error)(const char *file, int line, const char *message, const char *suffix) {
    (void)file, (void)line, (void)suffix;
    lh_fail(message);
}

void MODEL(klee_assert_fail)(const char *condition, const char *file, unsigned line,
                             const char *function) {
    (void)file, (void)line, (void)function;
    lh_fail(condition);
}

lh_size MODEL(klee_get_obj_size)(void *pointer) {
    return lh_object_size(pointer);
}

void MODEL(klee_check_memory_access)(const void *pointer, lh_size size) {
    if (!lh_is_readable(pointer) || !lh_has_room(pointer, size))
        lh_fail("klee_check_memory_access is given bytes of one object");
}

/* KLEE picks one of the possible values. Here all of them stay. */
#define LH_KEEPS_VALUE(suffix, Type)                                                               \
    Type MODEL(klee_get_value##suffix)(Type value) {                                               \
        return value;                                                                              \
    }

LH_KEEPS_VALUE(f, float)
LH_KEEPS_VALUE(d, double)
LH_KEEPS_VALUE(l, long)
LH_KEEPS_VALUE(ll, long long)
LH_KEEPS_VALUE(_i32, int)
LH_KEEPS_VALUE(_i64, long)

unsigned MODEL(klee_is_replay)(void) {
    return 0;
}

/* These only print, or steer KLEE's search. They need none of their arguments. */
#define LH_DOES_NOTHING(name)                                                                      \
    void MODEL(name)(void) {}

LH_DOES_NOTHING(klee_print_expr)
LH_DOES_NOTHING(klee_print_range)
LH_DOES_NOTHING(klee_warning)
LH_DOES_NOTHING(klee_warning_once)
LH_DOES_NOTHING(klee_stack_trace)
LH_DOES_NOTHING(klee_prefer_cex)
LH_DOES_NOTHING(klee_posix_prefer_cex)
LH_DOES_NOTHING(klee_mark_global)
LH_DOES_NOTHING(klee_set_forking)
LH_DOES_NOTHING(klee_open_merge)
LH_DOES_NOTHING(klee_close_merge)
