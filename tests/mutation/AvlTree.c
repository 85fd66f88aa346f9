#include "oracle.h"

#include "full/AvlTree.c"

/* Any tree whose keys ascend from `*next_key`, leaving room for `later` more. */
static struct avl_node *any_tree(int size, int *next_key, int later, int *height) {
    *height = 0;
    if (size == 0)
        return NULL;
    struct avl_node *node = NEW(struct avl_node);
    int right_size = choose(0, size - 1), left_height, right_height;
    node->left = any_tree(size - 1 - right_size, next_key, later + 1 + right_size, &left_height);
    node->key = choose(*next_key, 6 - later - right_size);
    *next_key = node->key + 1;
    node->right = any_tree(right_size, next_key, later, &right_height);
    *height = node->height = 1 + (left_height > right_height ? left_height : right_height);
    return node;
}

static void try_input(const char *entry, int size) {
    struct avl_tree *tree = NEW(struct avl_tree);
    int next_key = 0, height;
    tree->root = any_tree(size, &next_key, 0, &height);
    if (!repOK(tree))
        return;
    RUN(check_insert, tree, choose(0, 6));
    RUN(check_remove, tree, choose(0, 6));
}
