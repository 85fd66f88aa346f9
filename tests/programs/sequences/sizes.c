/* A capacity that is an input of the start stays symbolic. */
// RUN: explore %s --steps 4
// OUTPUT: holds for every sequence of up to 4 steps
//
// RUN: explore %s -DSLACK=1 --json
// STATUS: 1
// JSON: failures[0].kind = out-of-bounds
// JSON: failures[0].steps = 2
// JSON: failures[0].sequence[0].call = start(&stack, 1);
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

#ifndef SLACK
#define SLACK 0
#endif

struct stack {
    int *items;
    size_t count, capacity;
};

LH_INIT void start(struct stack *stack, unsigned capacity) {
    lh_assume(capacity > 0);
    *stack = (struct stack){malloc(capacity * sizeof(int)), 0, capacity};
}

LH_STEP void push(struct stack *stack, int item) {
    if (stack->count < stack->capacity + SLACK) {
        stack->items[stack->count++] = item;
        assert(stack->items[stack->count - 1] == item);
    }
}

LH_STEP int pop(struct stack *stack) {
    return stack->count ? stack->items[--stack->count] : 0;
}

LH_DONE void finish(struct stack *stack) {
    free(stack->items);
}
