/* Stands in for KLEE's <klee/klee.h>. harness/conventions/klee.c defines what is supported. */
#ifndef KLEE_H
#define KLEE_H

#include <stddef.h>
#include <stdint.h>

void klee_make_symbolic(void *bytes, size_t size, const char *name);
int klee_int(const char *name);
int klee_range(int first, int end, const char *name);
uintptr_t klee_choose(uintptr_t count);
void klee_assume(uintptr_t condition);

__attribute__((noreturn)) void klee_silent_exit(int status);
__attribute__((noreturn)) void klee_abort(void);
__attribute__((noreturn)) void klee_report_error(const char *file, int line, const char *message,
                                                 const char *suffix);
__attribute__((noreturn)) void klee_assert_fail(const char *condition, const char *file,
                                                unsigned line, const char *function);
#define klee_assert(condition)                                                                     \
    ((condition) ? (void)0 : klee_assert_fail(#condition, __FILE__, __LINE__, __func__))

size_t klee_get_obj_size(void *pointer);
void klee_check_memory_access(const void *pointer, size_t size);
float klee_get_valuef(float value);
double klee_get_valued(double value);
long klee_get_valuel(long value);
long long klee_get_valuell(long long value);
int32_t klee_get_value_i32(int32_t value);
int64_t klee_get_value_i64(int64_t value);
unsigned klee_is_replay(void);

void klee_print_expr(const char *message, ...);
void klee_print_range(const char *name, int value);
void klee_warning(const char *message);
void klee_warning_once(const char *message);
void klee_stack_trace(void);
void klee_prefer_cex(void *object, uintptr_t condition);
void klee_posix_prefer_cex(void *object, uintptr_t condition);
void klee_mark_global(void *object);
void klee_set_forking(unsigned is_on);
void klee_open_merge(void);
void klee_close_merge(void);

/* A call of these makes the run incomplete. */
unsigned klee_is_symbolic(uintptr_t value);
void klee_define_fixed_object(void *address, size_t size);
int klee_get_errno(void);

#endif
