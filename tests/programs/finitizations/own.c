/* With `own` links every input is a tree, although the invariant does not ask for one.
 * There are 1 + 1 + 2 + 5 + 14 binary trees of up to four nodes. */
// RUN: check %s --fin %S/own.fin --scope 4 --entry check_count --json
// JSON: entries[0].paths = 23
// OUTPUT: node.left in own node | null
// RUN: check %s --fin %S/own.fin --scope 4 --entry check_count --disable all --json
// JSON: entries[0].paths = 23
// RUN: check %s --fin %S/own.fin --scope 3 --entry check_other_link
// STATUS: 1
// RUN: check %s --fin %S/own.fin --scope 3 --entry check_children
// RUN: check %s --scope 3 --entry check_children
// STATUS: 1
#include <assert.h>
#include <lazyheap.h>

struct node {
    struct node *left, *right, *other;
};
struct tree {
    struct node *root;
};

bool repOK(const struct tree *tree) {
    return !tree->root || tree->root->other != tree->root;
}

static int count(const struct node *node) {
    return node ? 1 + count(node->left) + count(node->right) : 0;
}

void check_count(struct tree *tree) {
    assert(count(tree->root) <= 4);
}

void check_children(struct tree *tree) {
    assert(!tree->root || !tree->root->left || tree->root->left != tree->root->right);
}

void check_other_link(struct tree *tree) {
    assert(!tree->root || !tree->root->left || tree->root->left != tree->root->other);
}
