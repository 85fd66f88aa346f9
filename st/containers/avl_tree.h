/* An AVL tree of distinct keys. An empty subtree has height 0. */
#pragma once

#include "common.h"

struct avl_node {
    int key, height;
    struct avl_node *left, *right;
};

struct avl_tree {
    struct avl_node *root;
};

static inline int avl_height(const struct avl_node *node) {
    return node ? node->height : 0;
}

static inline struct avl_node *avl_measure(struct avl_node *node) {
    int left = avl_height(node->left);
    int right = avl_height(node->right);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static inline struct avl_node *avl_rotate_right(struct avl_node *node) {
    struct avl_node *riser = node->left;
    node->left = riser->right;
    riser->right = avl_measure(node);
    return avl_measure(riser);
}

static inline struct avl_node *avl_rotate_left(struct avl_node *node) {
    struct avl_node *riser = node->right;
    node->right = riser->left;
    riser->left = avl_measure(node);
    return avl_measure(riser);
}

static inline struct avl_node *avl_rebalance(struct avl_node *node) {
    int left = avl_height(node->left);
    int right = avl_height(node->right);
    if (left > right + 1) {
        if (avl_height(node->left->left) < avl_height(node->left->right))
            node->left = avl_rotate_left(node->left);
        return avl_rotate_right(node);
    }
    if (right > left + 1) {
        if (avl_height(node->right->right) < avl_height(node->right->left))
            node->right = avl_rotate_right(node->right);
        return avl_rotate_left(node);
    }
    return avl_measure(node);
}

static inline struct avl_node *avl_with(struct avl_node *node, int key) {
    if (!node) {
        node = new_zeroed(sizeof *node);
        node->key = key;
    } else if (key < node->key) {
        node->left = avl_with(node->left, key);
    } else if (key > node->key) {
        node->right = avl_with(node->right, key);
    }
    return avl_rebalance(node);
}

static inline struct avl_node *avl_without(struct avl_node *node, int key) {
    if (!node)
        return NULL;
    if (key < node->key) {
        node->left = avl_without(node->left, key);
    } else if (key > node->key) {
        node->right = avl_without(node->right, key);
    } else if (node->left && node->right) {
        const struct avl_node *successor = node->right;
        while (successor->left)
            successor = successor->left;
        node->key = successor->key;
        node->right = avl_without(node->right, node->key);
    } else {
        struct avl_node *child = node->left ? node->left : node->right;
        free(node);
        return child;
    }
    return avl_rebalance(node);
}

static inline void avl_insert(struct avl_tree *tree, int key) {
    tree->root = avl_with(tree->root, key);
}

static inline void avl_remove(struct avl_tree *tree, int key) {
    tree->root = avl_without(tree->root, key);
}
