// "Holds" says what it rests on.
// RUN: check %s --scope 2 --entry check_two --ignore leak
// OUTPUT: pool node
// OUTPUT: repOK
// OUTPUT: disjoint
// OUTPUT: ignored: leak
// RUN: check %s --scope 2 --entry check_free
// OUTPUT: invariant
// RUN: check %s --scope 2 --entry check_short --strategy driver --driver one_node
// OUTPUT: only the inputs that one_node builds
// RUN: check %s --scope 2 --entry check_short
// STATUS: 1
// RUN: check %s --scope 2 --entry check_short --invariant has_second
// STATUS: 1
// RUN: check %s --scope 2 --entry check_two --invariant has_second
// OUTPUT: assumptions.c:20:
#include "../../faults/list.h"

bool has_second(const struct list *list) {
    return list->head->next || repOK(list);
}

struct list *one_node(void) {
    struct list *list = malloc(sizeof *list);
    list->head = calloc(1, sizeof *list->head);
    return list;
}

void check_two(struct list *a, struct list *b) {
    assert(a != b);
}

void check_free(struct node *node) {
    (void)node;
}

void check_short(struct list *list) {
    assert(!list->head || !list->head->next);
}
