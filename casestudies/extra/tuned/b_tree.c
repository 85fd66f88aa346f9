/* A B-tree of minimum degree 2. The invariant has three recursive phases, with an lh_set: shape,
 * then depth, then order. Each node's count says how much of its arrays is in use. */
#include "../../containers/common.h"

#include <assert.h>

enum { MAX_KEYS = 3 };

struct page {
    int count;
    int keys[MAX_KEYS];
    struct page *children[MAX_KEYS + 1]; /* All null in a leaf, and null past `count`. */
};

struct b_tree {
    struct page *root;
};

static int position(const struct page *page, int key) {
    int i = 0;
    while (i < page->count && page->keys[i] < key)
        i++;
    return i;
}

static bool b_contains(const struct b_tree *tree, int key) {
    for (const struct page *page = tree->root; page;) {
        int i = position(page, key);
        if (i < page->count && page->keys[i] == key)
            return true;
        page = page->children[i];
    }
    return false;
}

/* Puts the key at position `at`, with `right` as the child after it. */
static void page_insert(struct page *page, int at, int key, struct page *right) {
    for (int i = MAX_KEYS - 1; i > at; i--) {
        page->keys[i] = page->keys[i - 1];
        page->children[i + 1] = page->children[i];
    }
    page->keys[at] = key;
    page->children[at + 1] = right;
    page->count++;
}

static void split_child(struct page *parent, int at) {
    struct page *left = parent->children[at];
    struct page *right = new_zeroed(sizeof *right);
    left->count = right->count = 1;
    right->keys[0] = left->keys[2];
    for (int i = 0; i < 2; i++) {
        right->children[i] = left->children[i + 2];
        left->children[i + 2] = NULL;
    }
    page_insert(parent, at, left->keys[1], right);
}

/* Full pages are split on the way down, so that there is always room. */
static void b_insert(struct b_tree *tree, int key) {
    if (b_contains(tree, key))
        return;
    struct page *page = tree->root;
    if (!page || page->count == MAX_KEYS) {
        page = new_zeroed(sizeof *page);
        page->children[0] = tree->root;
        tree->root = page;
    }
    while (page->children[0]) {
        int at = position(page, key);
        if (page->children[at]->count == MAX_KEYS)
            split_child(page, at);
        page = page->children[position(page, key)];
    }
    page_insert(page, position(page, key), key, NULL);
}

static bool is_tree(const struct page *page, lh_set *seen) {
    if (!lh_set_add(seen, page) || page->count < 1 || page->count > MAX_KEYS)
        return false;
    for (int i = 0; i <= MAX_KEYS; i++) {
        const struct page *child = page->children[i];
        if (page->children[0] && i <= page->count) {
            if (!child || !is_tree(child, seen))
                return false;
        } else if (child) {
            return false;
        }
    }
    return true;
}

/* The depth that all leaves share, or -1. */
static int leaf_depth(const struct page *page) {
    if (!page->children[0])
        return 0;
    int depth = leaf_depth(page->children[0]);
    for (int i = 1; i <= page->count; i++)
        if (leaf_depth(page->children[i]) != depth)
            return -1;
    return depth < 0 ? -1 : depth + 1;
}

static bool is_ordered(const struct page *page, const int **previous) {
    if (!page)
        return true;
    for (int i = 0; i < page->count; i++) {
        if (!is_ordered(page->children[i], previous) || (*previous && **previous >= page->keys[i]))
            return false;
        *previous = &page->keys[i];
    }
    return is_ordered(page->children[page->count], previous);
}

bool repOK(const struct b_tree *tree) {
    lh_set seen = {0};
    const int *previous = NULL;
    return !tree->root || (is_tree(tree->root, &seen) && leaf_depth(tree->root) >= 0 &&
                           is_ordered(tree->root, &previous));
}

void check_insert(struct b_tree *tree, int key) {
    b_insert(tree, key);
    assert(repOK(tree));
    assert(b_contains(tree, key));
}
