/* One insert into a sorted list of up to N cells. Worst case: N comparisons. */
#include <stdbool.h>
#include <stdlib.h>

#include <lazyheap.h>

struct cell {
    int key;
    struct cell *next;
};

struct list {
    struct cell *first;
};

bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct cell *cell = list->first; cell; cell = cell->next)
        if (!lh_set_add(&seen, cell))
            return false;
    for (const struct cell *cell = list->first; cell && cell->next; cell = cell->next)
        if (cell->key > cell->next->key)
            return false;
    return true;
}

void check_insert(struct list *list, int key) {
    struct cell **link = &list->first;
    while (*link && (*link)->key < key)
        link = &(*link)->next;
    struct cell *cell = malloc(sizeof *cell);
    *cell = (struct cell){key, *link};
    *link = cell;
}
