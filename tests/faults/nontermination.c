#include "list.h"

/* Gets stuck on a key of 5. */
void check_walk(struct list *list) {
    struct node *node = list->head;
    // clang-format off
    while (node) node = node->key == 5 ? node : node->next; // fails: nontermination 1
    // clang-format on
}

void check_long_is_not_endless(void) {
    int count = 0;
    while (count < 20000)
        count++;
}
