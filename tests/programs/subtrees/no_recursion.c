/* An invariant that walks the tree in a loop is run as if no link were `own`, and a note says why.
 */
// RUN: check %s --fin %S/tree.fin --scope 6 --json
// JSON: entries[0].paths = 7
// OUTPUT: no call is skipped
#include <assert.h>
#include <stdbool.h>

struct node {
    struct node *left, *right;
};
struct tree {
    struct node *root;
};

bool repOK(const struct tree *tree) {
    for (const struct node *node = tree->root; node; node = node->left)
        if (node->right)
            return false;
    return true;
}

void check_leans_left(struct tree *tree) {
    assert(repOK(tree));
}
