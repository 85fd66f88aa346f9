/* The invariant leaves the root's parent open, and the entry copies it. */
// RUN: check %s --fin %S/own.fin --scope 3 --ignore leak
#include <assert.h>
#include <stdbool.h>

struct node {
    struct node *left, *right, *parent;
};
struct tree {
    struct node *root;
};

static bool is_below(const struct node *node, const struct node *parent) {
    return !node || ((!parent || node->parent == parent) && is_below(node->left, node) &&
                     is_below(node->right, node));
}

bool repOK(const struct tree *tree) {
    return is_below(tree->root, 0);
}

void check_rotate(struct tree *tree) {
    struct node *top = tree->root, *next = top ? top->right : 0;
    if (!next)
        return;
    top->right = next->left;
    if (next->left)
        next->left->parent = top;
    next->parent = top->parent;
    next->left = top;
    top->parent = tree->root = next;
    assert(repOK(tree));
}
