#include "oracle.h"

#include "full/BinomialHeap.c"

static struct heap_node *any_tree(int degree, struct heap_node *parent, struct heap_node *sibling) {
    struct heap_node *node = NEW(struct heap_node);
    *node = (struct heap_node){choose(parent ? parent->key : 0, 2), degree, parent, NULL, sibling};
    for (int below = 0; below < degree; below++)
        node->child = any_tree(below, node, node->child);
    return node;
}

static void try_input(const char *entry, int size) {
    struct binomial_heap *heap = NEW(struct binomial_heap);
    heap->size = size;
    for (int degree = 4; degree >= 0; degree--)
        if (size >> degree & 1)
            heap->roots = any_tree(degree, NULL, heap->roots);
    if (!repOK(heap))
        return;
    RUN(check_insert, heap, choose(0, 2));
    RUN(check_delete, heap, choose(0, 2));
    RUN(check_extractMin, heap);
}
