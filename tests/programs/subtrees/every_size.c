/* A verdict is for every size only if no larger input can fail. */
// RUN: check %s --fin %S/stack.fin --entry check_push --json
// JSON: entries[0].scope_is_irrelevant = true
// RUN: check %s --fin %S/stack.fin --entry check_pop --scope 3
// OUTPUT: holds for every size
// RUN: check %s --fin %S/stack.fin --entry check_push --scope 20 -DCOUNT=uint8_t --json
// JSON: entries[0].scope_is_irrelevant = false
// RUN: check %s --fin %S/stack.fin --entry check_push --scope 300 -DCOUNT=uint8_t --json
// STATUS: 1
// JSON: failures[0].objects = 255
// RUN: check %s --fin %S/stack.fin --entry check_hundredth --scope 99 --json
// JSON: entries[0].scope_is_irrelevant = false
// RUN: check %s --fin %S/stack.fin --entry check_hundredth --scope 120 --json
// STATUS: 1
// JSON: failures[0].objects = 100
// RUN: check %s --fin %S/stack.fin --entry check_short --scope 20 --json
// JSON: entries[0].scope_is_irrelevant = false
// RUN: check %s --fin %S/stack.fin --entry check_clear --scope 20 --json
// STATUS: 1
// JSON: failures[0].kind = leak
// JSON: failures[0].objects = 2
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef COUNT
#define COUNT size_t
#endif

struct cell {
    int item;
    struct cell *below;
};
struct stack {
    struct cell *top;
    COUNT count;
};

static size_t length(const struct cell *cell) {
    return cell ? 1 + length(cell->below) : 0;
}

bool repOK(const struct stack *stack) {
    return length(stack->top) == stack->count;
}

void check_push(struct stack *stack, int item) {
    struct cell *cell = malloc(sizeof *cell);
    *cell = (struct cell){item, stack->top};
    stack->top = cell;
    stack->count++;
    assert(repOK(stack));
}

void check_pop(struct stack *stack) {
    struct cell *top = stack->top;
    if (!top)
        return;
    stack->top = top->below;
    stack->count--;
    free(top);
    assert(repOK(stack));
}

void check_hundredth(struct stack *stack) {
    int seen = 0;
    for (const struct cell *cell = stack->top; cell; cell = cell->below)
        assert(++seen < 100);
}

void check_short(struct stack *stack) {
    assert(stack->count < 100);
}

void check_clear(struct stack *stack) {
    free(stack->top);
    *stack = (struct stack){0};
}
