/* A binomial min-heap. Roots are listed by ascending degree, children by descending degree. */
#pragma once

#include "common.h"

struct heap_node {
    int key, degree;
    struct heap_node *parent, *child, *sibling;
};

struct binomial_heap {
    struct heap_node *roots;
    int size;
};

/* Merges a list of trees, by ascending degree, into the roots. */
static inline void heap_merge(struct binomial_heap *heap, struct heap_node *trees, bool is_buggy) {
    struct heap_node **link = &heap->roots;
    struct heap_node *cursor = heap->roots;
    while (cursor && trees) {
        struct heap_node *tree = trees;
        if (cursor->degree > tree->degree) {
            trees = tree->sibling;
            tree->sibling = cursor;
            if (!is_buggy || cursor == heap->roots)
                *link = tree;
            cursor = tree;
        } else if (cursor->degree == tree->degree) {
            trees = tree->sibling;
            tree->sibling = cursor->sibling;
            cursor->sibling = tree;
            link = &tree->sibling;
            cursor = *link;
        } else if (!cursor->sibling || cursor->sibling->degree > tree->degree) {
            trees = tree->sibling;
            tree->sibling = cursor->sibling;
            cursor->sibling = tree;
        } else {
            link = &cursor->sibling;
            cursor = *link;
        }
    }
    if (!cursor)
        *link = trees;
}

static inline void heap_adopt(struct heap_node *parent, struct heap_node *child) {
    child->parent = parent;
    child->sibling = parent->child;
    parent->child = child;
    parent->degree++;
}

/* Of three trees of one degree, the first stays and the other two are linked. */
static inline void heap_link_equal_degrees(struct binomial_heap *heap) {
    struct heap_node **link = &heap->roots;
    while (*link && (*link)->sibling) {
        struct heap_node *tree = *link;
        struct heap_node *next = tree->sibling;
        if (tree->degree != next->degree ||
            (next->sibling && next->sibling->degree == tree->degree)) {
            link = &tree->sibling;
        } else if (tree->key <= next->key) {
            tree->sibling = next->sibling;
            heap_adopt(tree, next);
        } else {
            *link = next;
            heap_adopt(next, tree);
        }
    }
}

static inline void heap_insert(struct binomial_heap *heap, int key) {
    struct heap_node *node = new_zeroed(sizeof *node);
    node->key = key;
    heap_merge(heap, node, false);
    heap_link_equal_degrees(heap);
    heap->size++;
}

static inline void heap_remove_root(struct binomial_heap *heap, struct heap_node *root,
                                    bool is_buggy) {
    struct heap_node **link = &heap->roots;
    while (*link != root)
        link = &(*link)->sibling;
    *link = root->sibling;
    struct heap_node *reversed = NULL;
    for (struct heap_node *child = root->child, *next; child; child = next) {
        next = child->sibling;
        child->parent = NULL;
        child->sibling = reversed;
        reversed = child;
    }
    heap_merge(heap, reversed, is_buggy);
    heap_link_equal_degrees(heap);
    heap->size--;
    free(root);
}

static inline enum status heap_take_least(struct binomial_heap *heap, int *key, bool is_buggy) {
    struct heap_node *least = heap->roots;
    if (!least)
        return MISSING;
    for (struct heap_node *root = least->sibling; root; root = root->sibling)
        if (root->key < least->key)
            least = root;
    *key = least->key;
    heap_remove_root(heap, least, is_buggy);
    return OK;
}

static inline enum status heap_extract_min(struct binomial_heap *heap, int *key) {
    return heap_take_least(heap, key, false);
}

/* Wrong on purpose: a child that belongs between two roots is lost. */
static inline enum status heap_extract_min_buggy(struct binomial_heap *heap, int *key) {
    return heap_take_least(heap, key, true);
}

static inline struct heap_node *heap_find(struct heap_node *node, int key) {
    for (; node; node = node->sibling) {
        if (node->key == key)
            return node;
        struct heap_node *below = heap_find(node->child, key);
        if (below)
            return below;
    }
    return NULL;
}

/* Each ancestor's key moves down one level, which leaves the root's spare. */
static inline enum status heap_delete(struct binomial_heap *heap, int key) {
    struct heap_node *node = heap_find(heap->roots, key);
    if (!node)
        return MISSING;
    for (; node->parent; node = node->parent)
        node->key = node->parent->key;
    heap_remove_root(heap, node, false);
    return OK;
}
