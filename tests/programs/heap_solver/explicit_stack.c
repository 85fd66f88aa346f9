/* Trees of up to 5 nodes. There are 65, and 3 of them have every null at one depth. A lookahead
 * may take a waiting entry as it is only in the first two cases. */
// RUN: generate %s --count --scope 5 --self-check -DCASE=1
// OUTPUT: 65 structures
// RUN: generate %s --count --scope 5 --self-check -DCASE=2
// OUTPUT: 3 structures
// RUN: generate %s --count --scope 5 --self-check -DCASE=3
// STATUS: 0
// RUN: generate %s --count --scope 5 --self-check -DCASE=4
// STATUS: 0
// RUN: generate %s --count --scope 5 --self-check -DCASE=5
// STATUS: 0
#include <lazyheap.h>

struct node {
    struct node *left, *right;
};

struct tree {
    struct node *root;
};

static bool is_tree(const struct node *node, lh_set *seen) {
    return !node ||
           (lh_set_add(seen, node) && is_tree(node->left, seen) && is_tree(node->right, seen));
}

bool repOK(const struct tree *tree) {
    if (!is_tree(tree->root, &(lh_set){0}))
        return false;
    struct task {
        const struct node *node;
        int depth;
    } stack[32];
    int count = 0, null_depth = -1;
    stack[count++] = (struct task){tree->root, 0};
    while (count) {
        struct task task = stack[--count];
        if (!task.node) {
            if (null_depth < 0)
                null_depth = task.depth;
            if (CASE > 1 && task.depth != null_depth)
                return false;
            continue;
        }
#if CASE == 3 /* It changes an entry that waits. */
        if (count)
            stack[count - 1].depth++;
#elif CASE == 4 /* It may accept with entries left. */
        if (task.depth == 2)
            return true;
#elif CASE == 5 /* It sets the depth again. */
        null_depth = -1;
#endif
        stack[count++] = (struct task){task.node->left, task.depth + 1};
        stack[count++] = (struct task){task.node->right, task.depth + 1};
    }
    return true;
}
