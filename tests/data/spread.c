/* Search trees of several forms, for workers and shards to divide. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    struct node *left, *right;
    int key;
};

static bool is_tree(const struct node *node, lh_set *seen) {
    return !node ||
           (lh_set_add(seen, node) && is_tree(node->left, seen) && is_tree(node->right, seen));
}

bool repOK(const struct node *root) {
    lh_set seen = {0};
    return is_tree(root, &seen);
}

static int size(const struct node *node) {
    return node ? 1 + size(node->left) + size(node->right) : 0;
}

static int height(const struct node *node) {
    if (!node)
        return 0;
    int left = height(node->left), right = height(node->right);
    return 1 + (left > right ? left : right);
}

/* One path for each binary tree. */
void check_trees(struct node *root) {
    if (size(root) > 100)
        root->key = 0;
}

/* Only the last of its 1000 paths is not assumed away. */
void check_last(void) {
    lh_assume(lh_choose(1, 1000) == 1000);
}

void never(void) {
    lh_assume(lh_choose(1, 1000) == 0);
}

/* Many trees fail, and the first that does is not the smallest. */
void faulty(struct node *root) {
    int count = size(root), depth = height(root);
    if (count > 7 && size(root->left) == 4)
        assert(root->key != lh_int("limit") + 0LL || depth != 4);
    if (count > 5 && size(root->left) == 5 && depth == 4)
        root->left = malloc(sizeof *root), root->left->left = root->left->right = NULL;
}

/* Every worker's memory grows without end. */
void hoard(void) {
    if (lh_choose(1, 300) * 1000 + lh_choose(1, 1000) > 100000)
        for (long i = 0; i < 1000000000; i++)
            *(long *)calloc(1, 1000) = i;
}
