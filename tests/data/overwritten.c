/* The entry reads the whole tree, but for one link that it overwrites. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    struct node *parent, *child[2];
};

struct tree {
    struct node *root;
};

static bool is_valid(const struct node *node, const struct node *parent, lh_set *seen) {
    return !node || (lh_set_add(seen, node) && node->parent == parent &&
                     is_valid(node->child[0], node, seen) && is_valid(node->child[1], node, seen));
}

bool repOK(const struct tree *tree) {
    return is_valid(tree->root, NULL, &(lh_set){0});
}

void check_remove_leaf(struct tree *tree, LH_MEMBER struct node *node) {
    struct node *parent = node->parent;
    if (!node->child[0] && !node->child[1]) {
        *(parent ? &parent->child[parent->child[1] == node] : &tree->root) = NULL;
        free(node);
    }
    assert(repOK(tree));
}
