/* A typed growable array, for the hot paths where utarray's untyped copies cost too much.
 * A zeroed stack is empty. The macros evaluate `stack` more than once. */
#pragma once

#include "support/alloc.h"

#include <assert.h>
#include <stdlib.h>

#define STACK(Item)                                                                                \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define STACK_RESERVE(stack, wanted)                                                               \
    (__builtin_expect((wanted) > (stack).capacity, 0)                                              \
         ? (void)((stack).capacity = 2 * (size_t)(wanted) + 6,                                     \
                  (stack).items =                                                                  \
                      xrealloc((stack).items, (stack).capacity, sizeof(stack).items[0]))           \
         : (void)0)

/* The item must not be computed by code that changes the same stack. */
#define PUSH(stack, ...)                                                                           \
    (STACK_RESERVE(stack, (stack).count + 1), (stack).items[(stack).count] = (__VA_ARGS__),        \
     (void)(stack).count++)
#define POP(stack) ((stack).items[--(stack).count])
#define TOP(stack) ((stack).items[(stack).count - 1])
#define STACK_FREE(stack)                                                                          \
    (free((stack).items), (stack).items = NULL, (void)((stack).count = (stack).capacity = 0))

/* `item` points at each item in turn. The body must not grow the stack. */
#define FOR_EACH(item, stack)                                                                      \
    for (__typeof__(&*(stack).items) item = (stack).items;                                         \
         (item) && (item) < (stack).items + (stack).count; (item)++)
