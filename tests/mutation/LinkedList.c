#include "oracle.h"

#include "full/LinkedList.c"

static void try_input(const char *entry, int size) {
    if (size == 0)
        return;
    struct list *list = NEW(struct list);
    struct list_node *last = list->header = NEW(struct list_node);
    last->element = choose(0, 2);
    for (; list->size < size - 1; list->size++, last = last->next) {
        last->next = NEW(struct list_node);
        *last->next = (struct list_node){.element = choose(0, 2), .previous = last};
    }
    last->next = list->header;
    list->header->previous = last;
    if (!repOK(list))
        return;
    RUN(check_add, list, choose(0, 2));
    RUN(check_remove, list, choose(0, 2));
}
