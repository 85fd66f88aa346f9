// The tests that a postcondition gathers are settled one by one, and any of them can fail.
// RUN: check %s --entry check_counted --scope 5 --self-check --json
// JSON: verdict = holds
// JSON: paths = 6
// RUN: check %s --entry check_raised --scope 4 --json
// STATUS: 1
// JSON: failures[0].objects = 4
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

void check_counted(struct node *first) {
    int rises = 0, falls = 0, pairs = 0;
    for (struct node *node = first; node && node->next; node = node->next, pairs++) {
        rises += node->key < node->next->key;
        falls += node->key >= node->next->key;
    }
    assert(rises == pairs && falls == 0);
}

void check_raised(struct node *node) {
    if (node && node->next && node->next->next && node->next->next->next)
        node->key++;
    assert(repOK(node));
}
