/* A search in a red-black tree that N inserts built. Count inside `search`. */
#include "search_tree.h"

static bool is_red(const struct node *node) {
    return node && node->is_red;
}

/* Lifts the child on `side` above the node. */
static struct node *rotate(struct node *node, int side) {
    struct node *child = node->children[side];
    node->children[side] = child->children[!side];
    child->children[!side] = node;
    node->is_red = true;
    child->is_red = false;
    return child;
}

static struct node *rebalance(struct node *node, int side) {
    struct node *child = node->children[side], *uncle = node->children[!side];
    if (!child->is_red || (!is_red(child->children[0]) && !is_red(child->children[1])))
        return node;
    if (is_red(uncle)) {
        node->is_red = true;
        child->is_red = uncle->is_red = false;
        return node;
    }
    if (is_red(child->children[!side]))
        node->children[side] = rotate(child, !side);
    return rotate(node, side);
}

static struct node *insert(struct node *node, int key) {
    if (!node)
        return new_node(key);
    lh_assume(key != node->key);
    int side = 1;
    if (key < node->key)
        side = 0;
    node->children[side] = insert(node->children[side], key);
    return rebalance(node, side);
}

int main(void) {
    struct node *root = NULL;
    for (int i = 0; i < lh_scope(); i++) {
        root = insert(root, lh_int("key"));
        root->is_red = false;
    }
    search(root, lh_int("sought"));
    free_tree(root);
    return 0;
}
