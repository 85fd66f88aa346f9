#include "oracle.h"

#include "full/TreeMap.c"

/* Any tree with no red pair whose keys ascend from `*next_key`, leaving room for `later` more. */
static struct tree_node *any_tree(int size, struct tree_node *parent, int *next_key, int later) {
    if (size == 0)
        return NULL;
    struct tree_node *node = NEW(struct tree_node);
    int right_size = choose(0, size - 1);
    node->parent = parent;
    node->color = parent && parent->color == BLACK && choose(0, 1) ? RED : BLACK;
    node->left = any_tree(size - 1 - right_size, node, next_key, later + 1 + right_size);
    node->key = choose(*next_key, 6 - later - right_size);
    *next_key = node->key + 1;
    node->right = any_tree(right_size, node, next_key, later);
    return node;
}

static void try_input(const char *entry, int size) {
    struct tree_map *map = NEW(struct tree_map);
    int next_key = 0;
    map->root = any_tree(size, NULL, &next_key, 0);
    map->size = size;
    if (!repOK(map))
        return;
    RUN(check_put, map, choose(0, 6), choose(0, 1));
    RUN(check_remove, map, choose(0, 6));
}
