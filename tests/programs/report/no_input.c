/* An invariant that accepts nothing is shown its best candidate, and what would help. */
#include <lazyheap.h>

struct node {
    int key;
    struct node *next;
};

struct ring {
    int capacity;
    struct node *first;
};

static int length(const struct ring *ring) {
    lh_set seen = {0};
    for (const struct node *n = ring->first; n; n = n->next)
        if (!lh_set_add(&seen, n) || n->key < 0)
            return -1;
    return (int)lh_set_size(&seen);
}

// RUN: check %s --invariant roomy --fin %S/no_input.fin --scope 3
// STATUS: 2
// OUTPUT: the invariant accepts nothing within the bounds
// OUTPUT: ring.capacity in 0 .. 3
// OUTPUT: roomy said no because `ring->capacity == 64` is false
// OUTPUT: ring.capacity in 64
bool roomy(const struct ring *ring) {
    return length(ring) >= 1 && ring->capacity == 64;
}

// RUN: check %s --invariant long_enough --scope 2
// STATUS: 2
// OUTPUT: long_enough said no because `length(ring) >= 4` is false
// OUTPUT: --scope 4
bool long_enough(const struct ring *ring) {
    return length(ring) >= 4;
}

// RUN: check %s --invariant torn --scope 2 --json
// STATUS: 3
// JSON: entries[0].no_input.rejection.condition = ring->first->key < 0
// JSON: entries[0].no_input.candidate.objects.length = 2
// RUN: check %s --invariant torn --scope 2
// STATUS: 3
// OUTPUT: it may contradict a condition before it
bool torn(const struct ring *ring) {
    return !ring->first || (length(ring) > 0 && ring->first->key < 0);
}

void check_any(struct ring *ring) {
    (void)ring;
}
