/* The binary trees of exactly `scope` nodes, which the Catalan numbers count. */
#include "../containers/common.h"

struct node {
    struct node *left, *right;
};

struct tree {
    struct node *root;
};

bool repOK(const struct tree *tree) {
    if (!tree->root)
        return lh_scope() == 0;
    lh_set seen = {0};
    lh_set_add(&seen, tree->root);
    const struct node *queue[MAX_NODES];
    int tail = 0;
    queue[tail++] = tree->root;
    for (int head = 0; head < tail; head++) {
        const struct node *node = queue[head];
        if (node->left) {
            if (!lh_set_add(&seen, node->left))
                return false;
            queue[tail++] = node->left;
        }
        if (node->right) {
            if (!lh_set_add(&seen, node->right))
                return false;
            queue[tail++] = node->right;
        }
    }
    return tail == lh_scope();
}
