#include "list.h"

void check_local(struct list *list) {
    int key;
    if (list->head)
        key = list->head->key;
    if (key > 0) // fails: uninitialized 0
        list->head->key = 0;
}

void check_new_node(struct list *list) {
    struct node *node = malloc(sizeof *node);
    if (list->head)
        node->next = list->head;
    list->head = node;
    if (node->next) // fails: uninitialized 0
        node->key = 0;
}

void check_fresh_pointers_are_unset(LH_FRESH struct node *node) {
    if (node->next) // fails: uninitialized 0
        node->key = 0;
}

void check_copying_is_no_use(struct list *list) {
    struct node half, copy;
    half.next = list->head;
    copy = half;
    assert(copy.next == list->head);
}

void check_one_bit_field(void) {
    struct {
        unsigned low : 3, high : 5;
    } flags;
    flags.low = 5;
    assert(flags.low == 5);
}
