/* Each number is above the next. By steps of 1 that gives a floor, but large steps wrap. */
// RUN: check %s --scope 3 --tune survey_delay=0 --tune index_slice=1 -DSTEP=0x40000000U
// STATUS: 1
// OUTPUT: number = -2147483647
// RUN: check %s --scope 3 --tune survey_delay=0 --trace --jobs 1 -DSTEP=1U
// OUTPUT: a floor of 1 in repOK
#include <assert.h>
#include <lazyheap.h>

struct node {
    int number;
    struct node *next;
};

bool repOK(const struct node *node) {
    for (int room = 3; node; node = node->next, room--) {
        unsigned due = node->next ? (unsigned)node->next->number + STEP : 1;
        if (!room || (unsigned)node->number != due)
            return false;
    }
    return true;
}

void check_sign(struct node *node) {
    assert(!node || node->number > 0);
}
