#include "list.h"

int check_read(struct list *list) {
    return list->head ? list->head->next->key : 0; // fails: null-dereference 1
}

void check_write(struct list *list) {
    list->head->key = 1; // fails: null-dereference 0
}

int check_parameter_can_be_null(struct node *node) {
    return node->key; // fails: null-dereference 0
}

void check_call(int x) {
    void (*function)(void) = NULL;
    if (x == 2)
        function(); // fails: null-dereference 0
}

void check_own_object_is_never_null(struct list *list) {
    assert(list);
}
