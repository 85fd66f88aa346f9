/* Runs random checks natively, under the sanitizers, on every valid input. It reads lazyheap's
 * claims, one a line: "NUMBER holds 0" or "NUMBER KIND POOL-OBJECTS". It prints those that are
 * wrong.
 *
 * A child runs the inputs of one size until one fails, and the next child goes on from there. So a
 * check that holds costs a fork and a search for leaks for each size, and not for each input. */
#include "run_checks.h"

#include <lazyheap.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_INPUTS = 1 << 16, MOST_BLOCKS = 16, MOST_STEPS = 5000, DEEPEST_CHAIN = 12 };

/* Shared with the children. */
static struct {
    int input, input_count;
    char kind[64]; /* Of the failure that ended a child. */
    bool has_failed[MOST_INPUTS];
} * progress;

static struct {
    int digits, combinations, steps, block_count;
    void *blocks[MOST_BLOCKS];
} current;

static void **roots;
static size_t root_count;

/* Only globals are roots, so a stale word on the stack hides no leak. */
const char *__lsan_default_options(void) {
    return "use_stacks=0:use_registers=0:use_tls=0";
}

const char *__asan_default_options(void) {
    return "symbolize=0:malloc_context_size=2:leak_check_at_exit=0:handle_segv=0:"
           "detect_stack_use_after_return=1:max_uar_stack_size_log=16";
}

static _Noreturn void fail_as(const char *kind) {
    snprintf(progress->kind, sizeof progress->kind, "%s", kind);
    _exit(EXIT_FAILURE);
}

static _Noreturn void fail_by_report(const char *description) {
    static const char *const kinds[][2] = {
        {"use-after-", "use-after-free"},   {"-buffer-", "out-of-bounds"},
        {"out-of-bounds", "out-of-bounds"}, {"param-overlap", "out-of-bounds"},
        {"-free", "invalid-free"},          {"by-zero", "division-by-zero"},
        {"integer-overflow", "overflow"},   {"shift", "overflow"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strstr(description, kinds[i][0]))
            fail_as(kinds[i][1]);
    fail_as(description);
}

void __asan_on_error(void) {
    fail_by_report(__asan_get_report_description());
}

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);

void __ubsan_on_report(void) {
    const char *kind, *message, *file;
    unsigned line, column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    fail_by_report(kind);
}

/* No pointer is wild, so a crash is an access near null. */
static void on_signal(int number) {
    fail_as(number == SIGSEGV ? "null-dereference" : "assertion");
}

static void on_exit_call(void) {
    fail_as("assertion");
}

void count_step(void) {
    if (++current.steps > MOST_STEPS)
        fail_as("nontermination");
}

/* These are the bytes that AddressSanitizer and -ftrivial-auto-var-init fill new memory with. */
void expect_set(int value) {
    if ((unsigned)value == 0xbebebebe || (unsigned)value == 0xaaaaaaaa)
        fail_as("uninitialized");
}

int pick(int count) {
    int digit = current.digits % count;
    current.digits /= count;
    current.combinations *= count;
    return digit;
}

void *input_block(size_t size) {
    return current.blocks[current.block_count++] = calloc(1, size);
}

bool admit(bool is_valid) {
    if (current.combinations > MOST_INPUTS)
        fail_as("too-many-inputs");
    progress->input_count = current.combinations;
    while (!is_valid && current.block_count)
        free(current.blocks[--current.block_count]);
    return is_valid;
}

void keep(void *pointer) {
    if (!(root_count & (root_count - 1)))
        roots = realloc(roots, (2 * root_count + 1) * sizeof *roots);
    roots[root_count++] = pointer;
}

static bool leads_to_input(void *pointer, int depth) {
    void **block = (void **)((uintptr_t)pointer & ~(uintptr_t)1);
    if (!depth || !__sanitizer_get_ownership(block))
        return false;
    for (int i = 0; i < current.block_count; i++)
        if (current.blocks[i] == block)
            return true;
    for (size_t i = 0; i < __sanitizer_get_allocated_size(block) / sizeof *block; i++)
        if (leads_to_input(block[i], depth - 1))
            return true;
    return false;
}

void keep_if_input(void *pointer) {
    if (leads_to_input(pointer, DEEPEST_CHAIN))
        keep(pointer);
}

static _Noreturn void run_inputs(const NativeCheck *check, int size) {
    bool sees_all = progress->input == 0;
    signal(SIGSEGV, on_signal);
    signal(SIGABRT, on_signal);
    atexit(on_exit_call);
    for (; progress->input < progress->input_count; progress->input++) {
        current.digits = progress->input;
        current.combinations = 1;
        if (!progress->has_failed[progress->input])
            check->run_input(size);
        memset(&current, 0, sizeof current);
        lh_replay(0, NULL, 0);
    }
    if (sees_all && __lsan_do_recoverable_leak_check())
        fail_as("leak");
    _exit(EXIT_SUCCESS);
}

/* Runs the inputs from `first` on. Returns the kind of the first failure, or NULL. */
static const char *next_failure(const NativeCheck *check, int size, int first) {
    progress->input = first;
    strcpy(progress->kind, "crash");
    pid_t child = fork();
    if (child == 0)
        run_inputs(check, size);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return "no-process";
    return status ? progress->kind : NULL;
}

/* Whether an input of that size fails as `wanted`, or at all if that is NULL. */
static bool fails(const NativeCheck *check, int size, const char *wanted, char example[64]) {
    memset(progress, 0, sizeof *progress);
    progress->input_count = 1;
    strcpy(example, "holds");
    for (int first = 0;;) {
        const char *kind = next_failure(check, size, first);
        if (kind)
            strcpy(example, kind);
        if (kind && (!wanted || strcmp(kind, wanted) == 0))
            return true;
        if (progress->input < progress->input_count) {
            progress->has_failed[progress->input] = true;
            first = progress->input + 1;
        } else if (first) {
            first = 0; /* Once more without those that failed, to look for leaks. */
        } else {
            return false;
        }
    }
}

static void judge(const NativeCheck *check, const char *claim, int objects) {
    bool holds = strcmp(claim, "holds") == 0;
    char found[64];
    for (int size = 0; size <= (holds ? check->pool : objects); size++) {
        bool must_fail = !holds && size == objects;
        if (fails(check, size, must_fail ? claim : NULL, found) != must_fail) {
            printf("check_%d differs: lazyheap says %s", check->number, claim);
            if (!holds)
                printf(" with %d nodes", objects);
            printf("; natively, with %d nodes: %s\n", size, found);
            fflush(stdout);
            return;
        }
    }
}

int main(void) {
    progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        return EXIT_FAILURE;
    char claim[32];
    for (int number, objects; scanf("%d %31s %d", &number, claim, &objects) == 3;)
        judge(&native_checks[number - native_checks[0].number], claim, objects);
    return feof(stdin) ? EXIT_SUCCESS : EXIT_FAILURE;
}
