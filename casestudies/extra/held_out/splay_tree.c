/* A splay tree with parent links. The invariant is iterative and keeps no seen set: right parent
 * links already make it a tree. Its second phase walks in order along those links. */
#include "../../containers/common.h"

#include <assert.h>

struct splay_node {
    int key;
    struct splay_node *parent, *child[2];
};

struct splay_tree {
    struct splay_node *root;
};

static int side_of(const struct splay_node *node) {
    return node->parent->child[1] == node;
}

static void attach(struct splay_node *parent, int side, struct splay_node *child) {
    if (parent)
        parent->child[side] = child;
    if (child)
        child->parent = parent;
}

static void rotate_up(struct splay_node *node) {
    struct splay_node *parent = node->parent;
    int side = side_of(node);
    attach(parent->parent, parent->parent ? side_of(parent) : 0, node);
    attach(parent, side, node->child[!side]);
    attach(node, !side, parent);
}

static struct splay_node *splay(struct splay_node *node) {
    while (node->parent) {
        if (node->parent->parent)
            rotate_up(side_of(node) == side_of(node->parent) ? node->parent : node);
        rotate_up(node);
    }
    return node;
}

static struct splay_node *extreme(struct splay_node *node, int side) {
    while (node->child[side])
        node = node->child[side];
    return node;
}

/* Brings the key, or else a neighbour of it, to the root. */
static bool splay_find(struct splay_tree *tree, int key) {
    struct splay_node *last = NULL;
    for (struct splay_node *node = tree->root; node;) {
        last = node;
        if (key == node->key)
            break;
        node = key < node->key ? node->child[0] : node->child[1];
    }
    if (!last)
        return false;
    tree->root = splay(last);
    return last->key == key;
}

static void splay_insert(struct splay_tree *tree, int key) {
    if (splay_find(tree, key))
        return;
    struct splay_node *old = tree->root;
    struct splay_node *node = new_zeroed(sizeof *node);
    node->key = key;
    tree->root = node;
    if (!old)
        return;
    int side = key < old->key ? 0 : 1;
    attach(node, side, old->child[side]);
    old->child[side] = NULL;
    attach(node, !side, old);
}

static void splay_remove(struct splay_tree *tree, int key) {
    if (!splay_find(tree, key))
        return;
    struct splay_node *low = tree->root->child[0];
    struct splay_node *high = tree->root->child[1];
    free(tree->root);
    attach(NULL, 0, low);
    tree->root = low ? splay(extreme(low, 1)) : high;
    attach(low ? tree->root : NULL, 1, high);
}

static bool links_agree(const struct splay_node *root) {
    const struct splay_node *stack[MAX_NODES];
    int depth = 0;
    stack[depth++] = root;
    while (depth > 0) {
        const struct splay_node *node = stack[--depth];
        if (node->child[0] && node->child[0] == node->child[1])
            return false;
        for (int side = 0; side < 2; side++) {
            if (!node->child[side])
                continue;
            if (node->child[side]->parent != node)
                return false;
            stack[depth++] = node->child[side];
        }
    }
    return true;
}

static struct splay_node *successor(struct splay_node *node) {
    if (node->child[1])
        return extreme(node->child[1], 0);
    while (node->parent && side_of(node) == 1)
        node = node->parent;
    return node->parent;
}

bool repOK(const struct splay_tree *tree) {
    if (!tree->root)
        return true;
    if (tree->root->parent || !links_agree(tree->root))
        return false;
    for (struct splay_node *node = extreme(tree->root, 0), *next; (next = successor(node));
         node = next)
        if (node->key >= next->key)
            return false;
    return true;
}

void check_insert(struct splay_tree *tree, int key) {
    splay_insert(tree, key);
    assert(tree->root->key == key);
    assert(repOK(tree));
}

void check_remove(struct splay_tree *tree, int key) {
    splay_remove(tree, key);
    assert(repOK(tree));
}
