/* Leftist trees, checked by loops of several layouts. Each gets a floor, and finds all 34. */
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=1
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=2
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=3
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=4
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=5
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
// RUN: generate %s --count --scope 6 --jobs 1 --trace --tune survey_delay=0 -DLAYOUT=6
// OUTPUT: a floor of 1 in repOK
// OUTPUT: 34 structures
#include <lazyheap.h>

struct node {
    unsigned rank;
    struct node *children[2];
};

struct tree {
    struct node *root;
};

static unsigned rank(const struct node *node) {
    return node ? node->rank : 0;
}

static bool is_valid(const struct node *node, lh_set *seen) {
    return lh_set_add(seen, node) && rank(node->children[0]) >= rank(node->children[1]) &&
           node->rank == rank(node->children[1]) + 1;
}

struct stack {
    const struct node *nodes[32];
    int count;
};

static inline bool is_empty(const struct stack *stack) {
    return stack->count == 0;
}

static inline void push(struct stack *stack, const struct node *node) {
    if (node)
        stack->nodes[stack->count++] = node;
}

static inline const struct node *pop(struct stack *stack) {
    return stack->nodes[--stack->count];
}

bool repOK(const struct tree *tree) {
    const struct node *nodes[32] = {tree->root}, *node = tree->root;
    lh_set seen = {0};
#if LAYOUT == 1 /* A queue. */
    for (size_t head = 0, end = 1; head < end; head++) {
        node = nodes[head];
        if (node && !is_valid(node, &seen))
            return false;
        for (int i = 0; node && i < 2; i++)
            nodes[end++] = node->children[i];
    }
#elif LAYOUT == 2 /* The top is the last entry. */
    for (int top = node ? 0 : -1; top >= 0;) {
        node = nodes[top--];
        if (!is_valid(node, &seen))
            return false;
        if (node->children[1])
            nodes[++top] = node->children[1];
        if (node->children[0])
            nodes[++top] = node->children[0];
    }
#elif LAYOUT == 3 /* The stack holds parents. */
    for (int count = 0; node || count; node = nodes[--count]->children[1]) {
        for (; node; node = node->children[0]) {
            if (!is_valid(node, &seen))
                return false;
            nodes[count++] = node;
        }
    }
#elif LAYOUT == 4 /* Only right children wait. */
    for (int count = 1; count;) {
        for (node = nodes[--count]; node; node = node->children[0]) {
            if (!is_valid(node, &seen))
                return false;
            nodes[count++] = node->children[1];
        }
    }
#elif LAYOUT == 5 /* A struct, with helpers. */
    struct stack stack = {0};
    for (push(&stack, nodes[0]); !is_empty(&stack);) {
        node = pop(&stack);
        if (!is_valid(node, &seen))
            return false;
        push(&stack, node->children[1]);
        push(&stack, node->children[0]);
    }
#else             /* Structs, and counted errors. */
    struct task {
        int depth;
        const struct node *node;
    } tasks[32] = {{0, nodes[0]}};
    int errors = 0;
    for (int count = 1; count;) {
        struct task task = tasks[--count];
        node = task.node;
        if (node && !is_valid(node, &seen))
            errors++;
        else
            for (int i = 0; node && i < 2; i++)
                tasks[count++] = (struct task){task.depth + 1, node->children[i]};
    }
    return !errors;
#endif
    return true;
}
