/* Each method of AvlTree preserves the full invariant. */
#include "../containers/avl_tree.h"

#include <assert.h>

static bool is_tree(const struct avl_node *node, lh_set *seen) {
    return !node ||
           (lh_set_add(seen, node) && is_tree(node->left, seen) && is_tree(node->right, seen));
}

/* The height, or -1 if a recorded height is wrong or two siblings differ by more than one. */
static int balanced_height(const struct avl_node *node) {
    if (!node)
        return 0;
    int left = balanced_height(node->left);
    if (left < 0)
        return -1;
    int right = balanced_height(node->right);
    if (right < 0 || left - right > 1 || right - left > 1)
        return -1;
    int height = 1 + (left > right ? left : right);
    return node->height == height ? height : -1;
}

static bool is_ordered(const struct avl_node *node, const struct avl_node **previous) {
    if (!node)
        return true;
    if (!is_ordered(node->left, previous) || (*previous && (*previous)->key >= node->key))
        return false;
    *previous = node;
    return is_ordered(node->right, previous);
}

bool repOK(const struct avl_tree *tree) {
    lh_set seen = {0};
    const struct avl_node *previous = NULL;
    return is_tree(tree->root, &seen) && balanced_height(tree->root) >= 0 &&
           is_ordered(tree->root, &previous);
}

void check_insert(struct avl_tree *tree, int key) {
    avl_insert(tree, key);
    assert(repOK(tree));
}

void check_remove(struct avl_tree *tree, int key) {
    avl_remove(tree, key);
    assert(repOK(tree));
}
