/* urcu/hlist.h, whose first back link is the head, cast to a node: see the .fin file. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <urcu/hlist.h>

struct item {
    int key;
    struct cds_hlist_node node;
};

bool repOK(const struct cds_hlist_head *head) {
    const void *previous = head;
    for (const struct cds_hlist_node *node = head->next; node; node = node->next) {
        if (node->prev != previous)
            return false;
        previous = node;
    }
    return true;
}

static int length(const struct cds_hlist_head *head) {
    int count = 0;
    for (const struct cds_hlist_node *node = head->next; node; node = node->next)
        count++;
    return count;
}

void check_add_head(struct cds_hlist_head *head, LH_FRESH struct item *item) {
    int before = length(head);
    cds_hlist_add_head(&item->node, head);
    assert(repOK(head) && length(head) == before + 1);
    assert(cds_hlist_entry(head->next, struct item, node) == item);
}

void check_del(struct cds_hlist_head *head, LH_MEMBER struct item *member) {
    int before = length(head);
    cds_hlist_del(&member->node);
    free(member);
    assert(repOK(head) && length(head) == before - 1);
}
