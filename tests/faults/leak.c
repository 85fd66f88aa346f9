#include "list.h"

static void push(struct list *list) {
    struct node *node = calloc(1, sizeof *node);
    node->next = list->head;
    list->head = node;
}

/* The result and the input are no leak, in the reproducer either. */
void *check_new_block(struct list *list) {
    push(list);
    push(list);
    list->head = list->head->next;
    return malloc(100); // fails: leak 0
}

void check_link_overwritten_unread(struct list *list) {
    list->head = NULL;
} // fails: leak 1

void check_freed_unread(struct list *list) {
    free(list->head);
    list->head = NULL;
} // fails: leak 2

void check_parameter_moves_on(struct node *node) {
    node = NULL;
} // fails: leak 1

void check_cycle_is_lost(struct list *list) {
    lh_assume(length(list) == 2);
    list->head->next->next = list->head;
    list->head = NULL;
} // fails: leak 2

static struct node *spare;

void check_global_is_a_root(struct list *list) {
    spare = list->head;
    list->head = NULL;
}

void check_local_is_a_root(struct list *list) {
    struct node *head = list->head;
    list->head = NULL;
    (void)head;
}

struct node *check_result_is_a_root(struct list *list) {
    list->head = realloc(list->head, sizeof *list->head);
    return calloc(1, sizeof(struct node));
}

void check_interior_and_tagged_pointers_count(struct list *list) {
    if (list->head)
        list->head = (struct node *)((uintptr_t)&list->head->next | 1);
}

void check_unread_part_stays(struct list *list) {
    push(list);
}
