/* A circular, doubly linked list with a header node. */
#pragma once

#include "common.h"

struct list_node {
    int element;
    struct list_node *next, *previous;
};

struct list {
    struct list_node *header;
    int size;
};

static inline struct list *list_new(void) {
    struct list *list = new_zeroed(sizeof *list);
    struct list_node *header = new_zeroed(sizeof *header);
    header->next = header->previous = header;
    list->header = header;
    return list;
}

static inline enum status list_add(struct list *list, int element) {
    if (!list || !list->header)
        return ERROR;
    struct list_node *header = list->header;
    struct list_node *last = header->previous;
    if (!last)
        return ERROR;
    struct list_node *node = new_zeroed(sizeof *node);
    node->element = element;
    node->next = header;
    node->previous = last;
    last->next = node;
    header->previous = node;
    list->size++;
    return OK;
}

static inline enum status list_find(const struct list *list, int element,
                                    struct list_node **found) {
    struct list_node *header = list->header;
    if (!header)
        return ERROR;
    for (struct list_node *node = header->next; node != header; node = node->next) {
        if (!node)
            return ERROR;
        if (node->element == element) {
            *found = node;
            return OK;
        }
    }
    return MISSING;
}

static inline enum status list_contains(const struct list *list, int element) {
    struct list_node *node;
    return list_find(list, element, &node);
}

static inline enum status list_take_out(struct list *list, int element, bool is_buggy) {
    struct list_node *node;
    enum status status = list_find(list, element, &node);
    if (status != OK)
        return status;
    struct list_node *previous = node->previous;
    struct list_node *next = node->next;
    if (!previous || !next)
        return ERROR;
    previous->next = next;
    next->previous = is_buggy ? NULL : previous;
    list->size--;
    free(node);
    return OK;
}

static inline enum status list_remove(struct list *list, int element) {
    return list_take_out(list, element, false);
}

/* Wrong on purpose: it leaves the successor without a back link. */
static inline enum status list_remove_buggy(struct list *list, int element) {
    return list_take_out(list, element, true);
}

/* The published invariant, about shape alone. */
static inline bool list_is_ring(const struct list *list) {
    const struct list_node *header = list->header;
    if (!header)
        return false;
    lh_set seen = {0};
    lh_set_add(&seen, header);
    const struct list_node *node = header;
    do {
        const struct list_node *next = node->next;
        if (!next || next->previous != node)
            return false;
        node = next;
    } while (lh_set_add(&seen, node));
    return node == header;
}

/* The full invariant. The nodes must be new to `owned`, and join it. */
static inline bool list_is_valid(const struct list *list, lh_set *owned) {
    if (!list_is_ring(list) || !lh_set_add(owned, list->header))
        return false;
    int count = 0;
    for (const struct list_node *node = list->header->next; node != list->header;
         node = node->next) {
        if (!lh_set_add(owned, node))
            return false;
        count++;
    }
    return list->size == count;
}
