#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct cell {
    struct cell *next;
};

struct stack {
    struct cell *top;
    size_t size;
};

bool repOK(const struct stack *stack) {
    lh_set seen = {0};
    for (const struct cell *cell = stack->top; cell; cell = cell->next)
        if (!lh_set_add(&seen, cell))
            return false;
    return stack->size == lh_set_size(&seen);
}

void check_pop(struct stack *stack) {
    struct cell *top = stack->top;
    if (top) {
        stack->top = top->next;
        stack->size -= POPPED;
        free(top);
    }
    assert(repOK(stack));
}
