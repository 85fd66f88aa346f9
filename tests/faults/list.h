/* An acyclic list, for the programs here to do wrong things to. */
#include <assert.h>
#include <lazyheap.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct node {
    int key;
    struct node *next;
};

struct list {
    struct node *head;
};

bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *node = list->head; node; node = node->next)
        if (!lh_set_add(&seen, node))
            return false;
    return true;
}

static inline int length(const struct list *list) {
    int count = 0;
    for (const struct node *node = list->head; node; node = node->next)
        count++;
    return count;
}
