// An invariant sizes its seen array by a count that nothing bounds beforehand.
// RUN: check %s --scope 4 --entry check_push
// OUTPUT: holds
// RUN: check %s --scope 4 --entry check_push -DON_STACK
// OUTPUT: holds
// RUN: check %s --scope 4 --entry check_short
// STATUS: 1
// OUTPUT: 3 pool objects
// RUN: generate %s --scope 4 --entry check_push --count
// OUTPUT: 5 structures
// RUN: generate %s --scope 4 --entry check_push --count -DROOM=count/2
// STATUS: 3
// OUTPUT: overruns an array of its own
#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#ifndef ROOM
#define ROOM (count + 1)
#endif

struct node {
    struct node *next;
};

struct list {
    struct node *first;
    int count;
};

static bool has_length(const struct node *node, int count, const void **seen) {
    int length = 0;
    for (; node; node = node->next) {
        for (int i = 0; i < length; i++)
            if (seen[i] == node)
                return false;
        if (length == count)
            return false;
        seen[length++] = node;
    }
    return length == count;
}

bool repOK(const struct list *list) {
    int count = list->count;
    if (count < 0)
        return false;
#ifdef ON_STACK
    const void *seen[ROOM];
    return has_length(list->first, count, seen);
#else
    const void **seen = calloc(ROOM, sizeof *seen);
    bool is_valid = has_length(list->first, count, seen);
    free(seen);
    return is_valid;
#endif
}

void check_push(struct list *list) {
    struct node *node = malloc(sizeof *node);
    node->next = list->first;
    list->first = node;
    list->count++;
    assert(repOK(list));
}

void check_short(struct list *list) {
    assert(list->count < 3);
}
