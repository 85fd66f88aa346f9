#include "list.h"

void check_twice(struct list *list, LH_MEMBER struct node *node) {
    struct node *head = list->head;
    lh_assume(head == node);
    free(head);
    free(node); // fails: invalid-free 1
}

void check_interior(struct list *list) {
    void *inside = list->head ? &list->head->next : NULL;
    free(inside); // fails: invalid-free 1
}

void check_local(int x) {
    int *pointer = x == 9 ? &x : NULL;
    free(pointer); // fails: invalid-free 0
}

void check_inputs_are_malloc_blocks(struct list *list) {
    lh_assume(!list->head);
    free(list);
}
