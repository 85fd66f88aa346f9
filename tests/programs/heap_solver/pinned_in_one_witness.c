// Two neighbours in the index have the same conditions, but only one has a scalar pinned by them.
// RUN: check %s --scope 3 --self-check --json
// JSON: paths = 192
// RUN: check %s --scope 3 --disable index --json
// JSON: paths = 192
#include <lazyheap.h>

struct node {
    struct node *left, *right;
    unsigned char mark;
};

struct tree {
    struct node *root;
};

static unsigned char mark(const struct node *node) {
    return node ? node->mark : 1;
}

static bool is_valid(const struct node *node, lh_set *seen) {
    if (!node)
        return true;
    return lh_set_add(seen, node) &&
           (unsigned char)(node->mark * node->mark * 2 + node->mark) ==
               (mark(node->left) < mark(node->right) ? mark(node->left) : mark(node->right)) &&
           is_valid(node->left, seen) && (is_valid(node->right, seen) || node->mark == 0);
}

bool repOK(const struct tree *tree) {
    return is_valid(tree->root, &(lh_set){0});
}

static int weigh(const struct node *node, int depth) {
    if (!node || !depth)
        return 0;
    int weight = 0;
    if (node->mark < 2)
        weight++;
    if (node->mark & 2)
        weight++;
    return weight + weigh(node->left, depth - 1) + weigh(node->right, depth - 1);
}

void check_weigh(struct tree *tree) {
    weigh(tree->root, 2);
}
