#include "list.h"

static bool is_below(const void *a, const void *b) {
    return (uintptr_t)a < (uintptr_t)b;
}

void check_new_block_between_inputs(struct list *list) {
    lh_assume(list->head);
    char *block = malloc(300);
    assert(!(is_below(list->head, block) && is_below(block, list))); // fails: assertion 1
    free(block);
}

void check_one_order_of_three(struct list *list) {
    lh_assume(length(list) == 3);
    struct node *a = list->head, *b = a->next, *c = b->next;
    assert(!(is_below(b, a) && is_below(a, c))); // fails: assertion 3
}

void check_order_is_consistent(struct list *list) {
    lh_assume(length(list) == 3);
    struct node *a = list->head, *b = a->next, *c = b->next;
    assert(is_below(a, b) != is_below(b, a));
    assert(!(is_below(a, b) && is_below(b, c)) || is_below(a, c));
}
