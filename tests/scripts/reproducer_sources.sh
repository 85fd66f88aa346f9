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
