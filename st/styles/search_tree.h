/* What the binary search trees have in common. `struct node`, with `key`, `left` and `right`, comes
 * first. */
#pragma once

static inline void assert_tree(const struct node *node, lh_set *seen) {
    if (!node)
        return;
    assert(lh_set_add(seen, node));
    assert_tree(node->left, seen);
    assert_tree(node->right, seen);
}

static inline void assert_sorted(const struct node *node, const struct node **previous) {
    if (!node)
        return;
    assert_sorted(node->left, previous);
    assert(!*previous || (*previous)->key < node->key);
    *previous = node;
    assert_sorted(node->right, previous);
}

/* A null bound is no bound. */
static inline bool is_between(const struct node *low, const struct node *node,
                              const struct node *high) {
    return (!low || low->key < node->key) && (!high || node->key < high->key);
}
