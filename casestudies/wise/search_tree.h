/* What the two tree benchmarks share. Count only inside `search`, since main builds the tree. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#include <lazyheap.h>

struct node {
    int key;
    bool is_red;
    struct node *children[2];
};

static inline struct node *new_node(int key) {
    struct node *node = calloc(1, sizeof *node);
    node->key = key;
    node->is_red = true;
    return node;
}

static bool search(const struct node *node, int key) {
    while (node && key != node->key) {
        if (key < node->key)
            node = node->children[0];
        else
            node = node->children[1];
    }
    return node != NULL;
}

static void free_tree(struct node *node) {
    if (!node)
        return;
    free_tree(node->children[0]);
    free_tree(node->children[1]);
    free(node);
}
