// clang-format off
// An invariant may end its walk by counting up to a free scalar. No count makes it accept a cycle.
// RUN: check %s --scope 4 --entry check_walk --invariant counts_to_size --json
// JSON: paths = 5
// RUN: check %s --scope 4 --entry check_walk --invariant stops_past_size --json
// JSON: paths = 5
// RUN: generate %s --scope 4 --invariant stops_past_size --count --json
// JSON: structures = 5
//
// Here a large count does accept one.
// RUN: check %s --scope 1 --entry check_walk --invariant stops_at_large_size --json
// STATUS: 1
// JSON: failures[0].kind = nontermination
//
// Where nothing can be proved, a loop that forks without end is soon given up, with its line.
// RUN: generate %s --scope 1 --invariant takes_size_steps --count
// STATUS: 3
// OUTPUT: an invariant forks more than 10000 times
// RUN: check %s --scope 1 --entry check_count
// STATUS: 3
// OUTPUT: counting_loops.c:74
// OUTPUT: a path forks more than 100000 times
// clang-format on
#include <stdbool.h>

struct node {
    struct node *next;
};

struct list {
    struct node *head;
    int size;
};

bool counts_to_size(const struct list *list) {
    const struct node *node = list->head;
    for (int i = 0; i < list->size; i++) {
        if (!node)
            return false;
        node = node->next;
    }
    return !node;
}

bool stops_past_size(const struct list *list) {
    int count = 0;
    for (const struct node *node = list->head; node; node = node->next)
        if (++count > list->size)
            return false;
    return count == list->size;
}

bool stops_at_large_size(const struct list *list) {
    int count = 0;
    for (const struct node *node = list->head; node; node = node->next)
        if (++count > list->size)
            return count == 3000;
    return true;
}

bool takes_size_steps(const struct list *list) {
    const struct node *node = list->head;
    for (int i = 0; node && i < list->size; i++)
        node = node->next;
    return true;
}

void check_walk(const struct list *list) {
    for (const struct node *node = list->head; node;)
        node = node->next;
}

void check_count(unsigned n) {
    for (unsigned i = 0; i != n;)
        i++;
}
