/* Which invariants apply, and what a fault or an endless loop in one means. */
#include <assert.h>
#include <lazyheap.h>

typedef struct node {
    int key;
    struct node *next;
} node_t;

struct ring {
    node_t *head;
};

struct chain {
    node_t *first;
};

struct range {
    int low, high;
};

/* Faults on null, and never ends on a lasso. */
bool repOK_ring(const struct ring *ring) {
    for (node_t *node = ring->head->next; node != ring->head;)
        node = node->next;
    return true;
}

static bool ends(const node_t *node) {
    return !node || ends(node->next);
}

bool repOK_chain(const struct chain *const chain) {
    return ends(chain->first);
}

bool repOK_positive(struct range *range) {
    return range->low > 0;
}

bool repOK_ordered(const struct range *range) {
    return range->low < range->high;
}

bool repOK_within(const struct range *range, int value) {
    return range->low <= value && value <= range->high;
}

void check_ring_has_every_size(struct ring *ring) {
    node_t *head = ring->head;
    assert(head->next == head || head->next->next == head); // fails: assertion 3
}

void check_ring_is_closed(struct ring *ring) {
    node_t *head = ring->head;
    assert(head->next == head || head->next->next == head || head->next->next->next == head);
}

void check_chain_ends(struct chain *chain) {
    int count = 0;
    for (node_t *node = chain->first; node; node = node->next)
        assert(++count <= 3);
}

void check_all_invariants_of_a_type(struct range *range) {
    assert(range->high > 1);
}

void check_leading_parameters(struct range *range, int value, int other) {
    assert(value > 0);
    assert(other > 0); // fails: assertion 0
}
