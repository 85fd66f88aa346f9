/* Each number is above the next, but the third from the end has wrapped. So there is no floor. */
// RUN: check %s --scope 3 --tune survey_delay=0 --tune index_slice=1
// STATUS: 1
// OUTPUT: number = -2147483647
#include <assert.h>
#include <lazyheap.h>

struct node {
    int number;
    struct node *next;
};

static bool rises(const struct node *node, int room) {
    if (!node)
        return true;
    unsigned due = node->next ? (unsigned)node->next->number + 0x40000000U : 1;
    return room && (unsigned)node->number == due && rises(node->next, room - 1);
}

bool repOK(const struct node *node) {
    return rises(node, 3);
}

void check_sign(struct node *node) {
    assert(!node || node->number > 0);
}
