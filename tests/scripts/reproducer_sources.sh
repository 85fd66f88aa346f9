#!/usr/bin/env bash
# Reproducers and generated tests of programs that have several files.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
# shellcheck source=tests/support/reproduce.sh
source "$SOURCE_DIR/tests/support/reproduce.sh"

mkdir include
cat >include/stack.h <<'END'
#ifndef UNGUARDED
#pragma once
#endif
struct cell { int value; struct cell *below; };
struct stack { struct cell *top; };
int pop(struct stack *stack);
END
cat >stack.c <<'END'
#include <stack.h>
#include <stdlib.h>
static int limit(void) { return LIMIT; }
int pop(struct stack *stack) {
    struct cell *top = stack->top;
    if (!top)
        return 0;
    int value = top->value;
    stack->top = top->below;
    if (value != limit())
        free(top);
    return value;
}
int main(void) { return 0; }
END
cat >check.c <<'END'
#include <lazyheap.h>
#include <stack.h>
static int limit(void) { return 3; }
bool repOK(const struct stack *stack) {
    int depth = 0;
    for (const struct cell *cell = stack->top; cell; cell = cell->below)
        if (++depth > limit())
            return false;
    return true;
}
void check_pop(struct stack *stack) {
    pop(stack);
    pop(stack);
}
END

for guard in GUARDED UNGUARDED; do
    flags=(-I include -DLIMIT=7 "-D$guard")
    expect_status 1 "$LAZYHEAP" check stack.c check.c --scope 2 --json -- "${flags[@]}"
    reproduce_all stdout "${flags[@]}"
    # Once the fault is gone, the same reproducer passes.
    expect_status 0 cc -fsanitize=address,undefined -I lazyheap-out lazyheap-out/*-leak.c "${flags[@]}" \
        -o fixed -ULIMIT -DLIMIT=8
    [[ $guard == UNGUARDED ]] || expect_status 0 ./fixed
done

flags=(-I include -DLIMIT=7)
expect_status 0 "$LAZYHEAP" check stack.c check.c --scope 2 --ignore leak --tests suite --json -- "${flags[@]}"
expect_json '.paths == 7 and .tests.count == 7'
read -r -a check_flags < <(pkg-config --cflags --libs check)
cc -fsanitize=address,undefined -I suite suite/tests.c "${flags[@]}" "${check_flags[@]}" -o tests
expect_status 0 env -u ASAN_OPTIONS ./tests
expect_text "Checks: 7, Failures: 0, Errors: 0"

# run_printed STATUS FILE: its command builds it under both compilers, and it ends with that status.
run_printed() {
    local compiler command
    command=$(printed_command "$2")
    for compiler in gcc clang; do
        expect_status 0 bash -c "cc() { $compiler \"\$@\"; }; ${command% && *}"
        expect_status "$1" env -u ASAN_OPTIONS ./a.out
    done
}

# Code that only lazyheap sees, symbols of files that were left out, and names that <check.h> has.
cat >part.c <<'END'
#include <lazyheap.h>
extern int elsewhere;
int other_file(int);
int (*table[])(int) = {other_file};
int unused(void) { return other_file(elsewhere); }
typedef struct { int y1; } Suite;
static int index, y1;
#define fail 3
#ifdef __LAZYHEAP__
void check_part(Suite *suite) { index = y1 = (int)sizeof TEXT / (suite->y1 != fail); }
#endif
END
expect_status 1 "$LAZYHEAP" check part.c '-DTEXT="/* */"' --scope 1 --keep-going --tests suite
run_printed 1 lazyheap-out/part-check_part-division-by-zero.c
run_printed 0 suite/tests.c
expect_text "Checks: 1, Failures: 0, Errors: 0"

cat >agrees.c <<'END'
#define LH_SUITE
#include <check.h>
#include <lazyheap_replay.h>
#define SAME(ours, theirs) (offsetof(struct lh_test, ours) == offsetof(TTest, theirs))
_Static_assert(SAME(name, name) && SAME(function, fn) && SAME(file, file) && SAME(line, line), "");
_Static_assert(sizeof(struct lh_test) == sizeof(TTest) && LH_VERBOSITY_FROM_ENVIRONMENT == (int)CK_ENV, "");
void (*const add)(TCase *, const TTest *, int, int, int, int) = _tcase_add_test;
END
expect_status 0 cc -Werror=incompatible-pointer-types -fsyntax-only -I suite agrees.c

# Each file keeps its own flags, and an input can lead to what is static in another.
cat >library.c <<'END'
static int below(int n) { return n - MODE; }
static struct { int count; } state;
int (*default_step)(int) = below;
int repOK_state(void) { return state.count >= 0 && state.count < 9; }
int count(void) { return state.count; }
END
cat >user.c <<'END'
struct machine { int (*step)(int); };
int count(void);
inline int same(int n) { return n; }
void check_step(struct machine *machine) { machine->step(MODE / machine->step(same(count()))); }
END
echo 'machine.step in below' >user.fin
jq -n --arg here "$PWD" '[["library.c", 7], ["user.c", 20]] |
    map({directory: $here, file: .[0], arguments: ["cc", "-DMODE=\(.[1])", "-c", .[0]]})' >compile_commands.json
expect_status 1 "$LAZYHEAP" check library.c user.c -p . --fin user.fin --scope 1 --tests suite --json
reproduce_all stdout
run_printed 1 lazyheap-out/user-check_step-division-by-zero.c
expect_text 'user.c:4:'
