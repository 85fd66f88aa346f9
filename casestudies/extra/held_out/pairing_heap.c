/* A pairing heap. The invariant recurses on children and loops over siblings, with an lh_set, and
 * tests the size last. */
#include "../../containers/common.h"

#include <assert.h>

struct pairing_node {
    int key;
    struct pairing_node *child, *sibling;
};

struct pairing_heap {
    struct pairing_node *root;
    size_t size;
};

/* Neither has a sibling. */
static struct pairing_node *meld(struct pairing_node *a, struct pairing_node *b) {
    if (!a || !b)
        return a ? a : b;
    struct pairing_node *winner = b->key < a->key ? b : a;
    struct pairing_node *loser = winner == a ? b : a;
    loser->sibling = winner->child;
    winner->child = loser;
    return winner;
}

static struct pairing_node *meld_pairs(struct pairing_node *first) {
    if (!first || !first->sibling)
        return first;
    struct pairing_node *second = first->sibling;
    struct pairing_node *rest = second->sibling;
    first->sibling = second->sibling = NULL;
    struct pairing_node *pair = meld(first, second);
    return meld(pair, meld_pairs(rest));
}

static void pairing_push(struct pairing_heap *heap, int key) {
    struct pairing_node *node = new_zeroed(sizeof *node);
    node->key = key;
    heap->root = meld(heap->root, node);
    heap->size++;
}

static int pairing_pop(struct pairing_heap *heap) {
    struct pairing_node *root = heap->root;
    int key = root->key;
    heap->root = meld_pairs(root->child);
    heap->size--;
    free(root);
    return key;
}

static bool is_heap(const struct pairing_node *node, lh_set *seen) {
    if (!lh_set_add(seen, node))
        return false;
    for (const struct pairing_node *child = node->child; child; child = child->sibling)
        if (!is_heap(child, seen) || child->key < node->key)
            return false;
    return true;
}

bool repOK(const struct pairing_heap *heap) {
    lh_set seen = {0};
    if (heap->root && (heap->root->sibling || !is_heap(heap->root, &seen)))
        return false;
    return heap->size == lh_set_size(&seen);
}

void check_push(struct pairing_heap *heap, int key) {
    pairing_push(heap, key);
    assert(repOK(heap));
}

void check_pop(struct pairing_heap *heap) {
    lh_assume(heap->root != NULL);
    int least = pairing_pop(heap);
    assert(!heap->root || least <= heap->root->key);
    assert(repOK(heap));
}
