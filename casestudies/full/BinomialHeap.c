/* Each method of BinomialHeap preserves the full invariant. The exception is
 * extractMinBuggy, whose fault takes a heap of 13 nodes to show. */
#include "../containers/binomial_heap.h"

#include <assert.h>

static bool is_forest_of_its_size(const struct binomial_heap *heap) {
    if (!heap->roots)
        return heap->size == 0;
    if (heap->roots->parent)
        return false;
    lh_set seen = {0};
    lh_set_add(&seen, heap->roots);
    const struct heap_node *queue[MAX_NODES];
    int tail = 0;
    queue[tail++] = heap->roots;
    for (int head = 0; head < tail; head++) {
        const struct heap_node *node = queue[head];
        if (node->sibling) {
            if (!lh_set_add(&seen, node->sibling) || node->sibling->parent != node->parent)
                return false;
            queue[tail++] = node->sibling;
        }
        if (node->child) {
            if (!lh_set_add(&seen, node->child) || node->child->parent != node)
                return false;
            queue[tail++] = node->child;
        }
    }
    return heap->size == tail;
}

static bool is_binomial(const struct heap_node *node, int degree) {
    if (!node || node->degree != degree)
        return false;
    const struct heap_node *child = node->child;
    for (int below = degree - 1; below >= 0; below--) {
        if (!is_binomial(child, below))
            return false;
        child = child->sibling;
    }
    return !child;
}

static bool has_a_tree_for_each_bit(const struct binomial_heap *heap) {
    const struct heap_node *root = heap->roots;
    for (int bits = heap->size, degree = 0; bits > 0; bits >>= 1, degree++) {
        if (bits & 1) {
            if (!is_binomial(root, degree))
                return false;
            root = root->sibling;
        }
    }
    return !root;
}

static bool is_heap_ordered(const struct heap_node *node) {
    for (; node; node = node->sibling)
        if ((node->parent && node->key < node->parent->key) || !is_heap_ordered(node->child))
            return false;
    return true;
}

bool repOK(const struct binomial_heap *heap) {
    return is_forest_of_its_size(heap) && has_a_tree_for_each_bit(heap) &&
           is_heap_ordered(heap->roots);
}

void check_insert(struct binomial_heap *heap, int key) {
    heap_insert(heap, key);
    assert(repOK(heap));
}

void check_delete(struct binomial_heap *heap, int key) {
    heap_delete(heap, key);
    assert(repOK(heap));
}

void check_extractMin(struct binomial_heap *heap) {
    int least;
    heap_extract_min(heap, &least);
    assert(repOK(heap));
}

void check_extractMinBuggy(struct binomial_heap *heap) {
    int least;
    heap_extract_min_buggy(heap, &least);
    assert(repOK(heap));
}
