/* A sorted list of even keys, under invariants that say more and more of that. */
// RUN: explore %s --audit -DSAYS=0
// OUTPUT: no sequence within scope 3 builds it
// OUTPUT: list  first = null, length = 1
// RUN: explore %s --audit --scope 3 -DSAYS=1 --json
// JSON: audit.all_built = false
// JSON: audit.unbuilt.objects.length = 2
// JSON: audit.unbuilt.objects[1].fields[0].value = 1
// RUN: explore %s --audit --scope 3 -DSAYS=2 --json
// JSON: audit.all_built = false
// JSON: audit.unbuilt.objects.length = 3
// RUN: explore %s --audit --scope 3 -DSAYS=3
// OUTPUT: calls build every structure that the invariant accepts at scope 3
// RUN: explore %s --scope 3 -DSAYS=4 --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// JSON: failures[0].steps = 2
//
// RUN: check %s --entry check_is_even --scope 2 -DSAYS=1 --json
// STATUS: 1
// JSON: failures[0].reachable = false
// RUN: check %s --entry check_is_short --scope 2 -DSAYS=3 --json
// STATUS: 1
// JSON: failures[0].reachable = true
// JSON: failures[0].steps = 2
// RUN: check %s --entry check_is_short --scope 2 -DSAYS=3
// STATUS: 1
// OUTPUT: Smallest input (2 pool objects)
// OUTPUT: Calls build this input, in 2 steps
// OUTPUT: insert(&list, 2);
// RUN: check %s --entry check_both --scope 1 -DSAYS=3 --json
// STATUS: 1
// JSON: failures[0].reachable = null
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    unsigned char key;
    struct node *next;
};

struct list {
    struct node *first;
    int length;
};

bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *n = list->first; n; n = n->next) {
        if (!lh_set_add(&seen, n) || (SAYS >= 2 && n->key % 2))
            return false;
        if (n->next && SAYS >= 3 && n->key >= n->next->key - (SAYS == 4 ? 2 : 0))
            return false;
    }
    return SAYS == 0 || list->length == (int)lh_set_size(&seen);
}

LH_INIT void start(struct list *list) {
    *list = (struct list){0};
}

LH_STEP void insert(struct list *list, unsigned char key) {
    lh_assume(key % 2 == 0 && list->length < 3);
    struct node **link = &list->first;
    while (*link && (*link)->key < key)
        link = &(*link)->next;
    if (*link && (*link)->key == key)
        return;
    struct node *n = malloc(sizeof *n);
    *n = (struct node){key, *link};
    *link = n;
    list->length++;
}

void check_is_even(struct list *list) {
    assert(!list->first || list->first->key % 2 == 0);
}

void check_is_short(struct list *list) {
    assert(list->length < 2);
}

void check_both(struct list *a, struct list *b) {
    assert(!a->first || b->first);
}
