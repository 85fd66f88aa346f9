/* What library_example.c loads: binary trees. */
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
    lh_set seen = {0};
    return is_tree(tree->root, &seen);
}

int larger(int a, int b) {
    if (a < b)
        return b;
    return a;
}
