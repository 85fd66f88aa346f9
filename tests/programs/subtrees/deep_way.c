/* The fewest nodes of an AVL tree of height 3, 5 and 7 are 4, 12 and 33. Up to 32 nodes there are
 * 5,005 ways from the root to a null, if the heights of the subtrees beside them count. */
// RUN: check %s --fin %S/tree.fin --scope 32 -DLEVELS=6 --json
// JSON: entries[0].scope_is_irrelevant = false
// JSON: paths = 5005
// RUN: check %s --fin %S/tree.fin --scope 50 -DLEVELS=6 --json
// STATUS: 1
// JSON: failures[0].objects = 33
// JSON: failures[0].smallest = true
// RUN: check %s --fin %S/tree.fin --scope 30 -DLEVELS=4 --jobs 2 --json
// STATUS: 1
// JSON: failures[0].objects = 12
// RUN: check %s --fin %S/tree.fin --scope 5 -DLEVELS=2 --self-check --json
// STATUS: 1
// JSON: failures[0].objects = 4
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

struct node {
    int key;
    struct node *left, *right;
};
struct tree {
    struct node *root;
};
struct facts {
    bool is_valid;
    int height;
};

static struct facts inspect(const struct node *node, const int *low, const int *high) {
    if (!node)
        return (struct facts){true, 0};
    if ((low && *low >= node->key) || (high && *high <= node->key))
        return (struct facts){false, 0};
    struct facts left = inspect(node->left, low, &node->key);
    struct facts right = inspect(node->right, &node->key, high);
    int lean = left.height - right.height;
    if (!left.is_valid || !right.is_valid || lean < -1 || lean > 1)
        return (struct facts){false, 0};
    return (struct facts){true, 1 + (lean > 0 ? left.height : right.height)};
}

bool repOK(const struct tree *tree) {
    return inspect(tree->root, NULL, NULL).is_valid;
}

void check_depth(struct tree *tree, int key) {
    int levels = 0;
    for (const struct node *node = tree->root; node; levels++)
        node = key < node->key ? node->left : node->right;
    assert(levels <= LEVELS);
}
