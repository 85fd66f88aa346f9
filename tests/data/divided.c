/* Trees whose inputs shards can divide, since each entry reads all of a small one. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    int key, size;
    struct node *left, *right;
};

struct tree {
    struct node *root;
    unsigned code; /* Differs from shape to shape. */
};

static int size(const struct node *node) {
    return node ? node->size : 0;
}

static bool is_valid(const struct node *node, long low, long high, lh_set *seen, unsigned *code) {
    *code = 2 * *code + (node != NULL);
    if (!node)
        return true;
    return lh_set_add(seen, node) && low < node->key && node->key < high &&
           is_valid(node->left, low, node->key, seen, code) &&
           is_valid(node->right, node->key, high, seen, code) &&
           node->size == size(node->left) + 1 + size(node->right);
}

bool repOK(const struct tree *tree) {
    unsigned code = 0;
    return is_valid(tree->root, -100, 100, &(lh_set){0}, &code) && code == tree->code;
}

static int height(const struct node *node) {
    if (!node)
        return 0;
    int left = height(node->left), right = height(node->right);
    return 1 + (left > right ? left : right);
}

static int depth_of(const struct node *node, int key) {
    return node && node->key != key ? 1 + depth_of(key < node->key ? node->left : node->right, key)
                                    : 0;
}

void check_reads_all(struct tree *tree, int key) {
    assert(depth_of(tree->root, key) <= height(tree->root));
}

/* A path through a large tree is taken by the inputs of several shards. */
void check_reads_some(struct tree *tree, int key) {
    struct node *root = tree->root;
    if (size(root) <= 4)
        assert(height(root) <= 4);
    else if (size(root->left) > size(root->right))
        assert(depth_of(root->right, key) < size(root->left));
    else if (size(root->left) == 1 || tree->code % 5 == 0)
        assert(depth_of(root, key) <= size(root));
}

/* The block has many sizes, and so is no fork. In one shard it has few. */
void check_many_sizes(struct tree *tree) {
    if (size(tree->root) > 5)
        free(malloc(tree->code));
    else
        height(tree->root);
}

/* Whether the first branches count as branches on bits decides whether the last two fork. */
void check_flags(struct tree *tree, unsigned char word) {
    int bits = 0;
    for (int i = 0; tree->root && i < 4; i++)
        if ((tree->root->size > -i) & (tree->root->key < 100 + i))
            bits ^= 1;
    if (word & 1)
        bits ^= 2;
    if (word & 2)
        bits ^= 4;
    assert(height(tree->root) < 100 + bits);
}

void fails_on_many(struct tree *tree, int key) {
    assert(height(tree->root) + depth_of(tree->root, key) != 8 || size(tree->root) < 5);
}

void fails_on_largest(struct tree *tree) {
    assert(height(tree->root) != 4 || size(tree->root) < lh_scope());
}
