/* Without `own`, no time is enough for these trees. The parent links are not suggested. */
// RUN: check %s --scope 200 --timeout 1 --tune survey_milliseconds=60000
// STATUS: 3
// OUTPUT: tree.root, node.left, node.right in own node | null
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

struct node {
    struct node *parent, *left, *right;
};
struct tree {
    struct node *root;
};

static bool hangs_from(const struct node *node, const struct node *parent) {
    return !node || (node->parent == parent && (!node->left || node->left != node->right) &&
                     hangs_from(node->left, node) && hangs_from(node->right, node));
}

bool repOK(const struct tree *tree) {
    return hangs_from(tree->root, NULL);
}

void check_nothing(struct tree *tree) {
    assert(repOK(tree));
}
