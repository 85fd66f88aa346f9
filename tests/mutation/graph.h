/* Inputs for random programs: any graph of nodes with two links, narrowed by invariant number
 * INVARIANT. Natively, it also enumerates them. */
#ifndef __LAZYHEAP__
#include "oracle.h"
#endif

#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    struct node *a, *b;
    bool mark;
};

struct graph {
    struct node *a, *b;
};

static bool is_tree(const struct node *node, lh_set *seen) {
    return !node || (lh_set_add(seen, node) && is_tree(node->a, seen) && is_tree(node->b, seen));
}

static bool is_doubly_linked(const struct graph *graph) {
    const struct node *last = NULL;
    for (const struct node *node = graph->a; node; last = node, node = node->a)
        if (node->b != last)
            return false;
    return graph->b == last;
}

/* The marks say where the chain ends, and nothing is known of the other links. */
static bool is_marked_chain(const struct graph *graph) {
    lh_set seen = {0};
    for (const struct node *node = graph->a; node; node = node->a)
        if (!lh_set_add(&seen, node) || node->mark != !node->a)
            return false;
    return true;
}

bool repOK(const struct graph *graph) {
    lh_set seen = {0};
    switch (INVARIANT) {
    case 0:
        return is_tree(graph->a, &seen) && is_tree(graph->b, &seen);
    case 1:
        return is_doubly_linked(graph);
    case 2:
        return is_marked_chain(graph);
    default:
        return true;
    }
}

#ifndef __LAZYHEAP__
static void run_entry(const char *entry, struct graph *graph);

/* Each link is null, a node met already, or the next one. */
static void try_input(const char *entry, int size) {
    struct graph *graph = NEW(struct graph);
    struct node *nodes[8] = {NULL}, **links[16] = {&graph->a, &graph->b};
    int count = 0;
    for (int i = 0; i < 2 + 2 * count; i++) {
        int target = choose(0, count + (count < size));
        if (target > count) {
            struct node *node = nodes[++count] = NEW(struct node);
            node->mark = choose(0, 1);
            links[2 * count] = &node->a;
            links[2 * count + 1] = &node->b;
        }
        *links[i] = nodes[target];
    }
    if (count == size && repOK(graph))
        run_entry(entry, graph);
}
#endif
