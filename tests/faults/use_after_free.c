#include "list.h"

void check_pop(struct list *list) {
    if (list->head) {
        free(list->head);
        list->head = list->head->next; // fails: use-after-free 1
    }
}

int check_alias(struct list *list, LH_MEMBER struct node *node) {
    struct node *head = list->head;
    list->head = head->next;
    free(head);
    return node->key; // fails: use-after-free 1
}

int check_block_scope(int x) {
    int *pointer = &x;
    if (x == 4) {
        int inner = 1;
        pointer = &inner;
    }
    return *pointer; // fails: use-after-free 0
}

int check_realloc(void) {
    int *old = calloc(1, sizeof *old);
    int *grown = realloc(old, 64);
    return *old + *grown; // fails: use-after-free 0
}

void check_clear(struct list *list) {
    for (struct node *node; (node = list->head); free(node))
        list->head = node->next;
}
