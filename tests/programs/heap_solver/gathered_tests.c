// A postcondition that ends in a conjunction is settled part by part, and its last part can fail.
// RUN: check %s --entry check_kept --scope 4 --self-check
// OUTPUT: holds
// RUN: check %s --entry check_lowered --scope 4 --json
// STATUS: 1
// JSON: failures[0].kind = assertion
#include <assert.h>
#include <lazyheap.h>

struct node {
    unsigned key;
    struct node *next;
};

bool repOK(const struct node *node) {
    lh_set seen = {0};
    bool ok = true;
    for (; node && lh_set_add(&seen, node); node = node->next)
        ok &= !node->next || node->key < node->next->key;
    return ok && !node;
}

void check_kept(struct node *node) {
    assert(repOK(node));
}

void check_lowered(struct node *node) {
    if (node && node->next && node->next->next && node->next->next->next)
        node->next->next->next->key--;
    assert(repOK(node));
}
