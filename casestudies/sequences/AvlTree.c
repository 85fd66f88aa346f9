/* Every AVL tree that insertions and removals build has the full invariant. */
#include "../full/AvlTree.c"

#include <lazyheap.h>

LH_INIT void start(struct avl_tree *tree) {
    tree->root = NULL;
}

LH_STEP void insert_key(struct avl_tree *tree, int key) {
    avl_insert(tree, key);
}

LH_STEP void remove_key(struct avl_tree *tree, int key) {
    avl_remove(tree, key);
}
