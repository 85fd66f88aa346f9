/* A sorted, doubly linked list that knows its ends and its length. Keys may repeat. */
#include "styles.h"

struct node {
    int key;
    struct node *next, *previous;
};

struct list {
    struct node *first, *last;
    int length;
};

static void insert(struct list *list, int key) {
    struct node *before = NULL, *after = list->first;
    for (; after && after->key < key; after = after->next)
        before = after;
    struct node *node = new_zeroed(sizeof *node);
    *node = (struct node){key, after, before};
    *(before ? &before->next : &list->first) = node;
    *(after ? &after->previous : &list->last) = node;
    list->length++;
}

#if STYLE == EARLY_RETURNS
static bool is_valid(const struct list *list, const struct node *before, const struct node *node,
                     int count) {
    if (!node)
        return list->last == before && list->length == count;
    if (node->previous != before)
        return false;
    if (before && before->key > node->key)
        return false;
    return is_valid(list, node, node->next, count + 1);
}

bool repOK(const struct list *list) {
    return is_valid(list, NULL, list->first, 0);
}
#elif STYLE == ASSERTIONS
bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *node = list->first; node; node = node->next)
        assert(lh_set_add(&seen, node));
    assert(list->length == (int)lh_set_size(&seen));
    assert(list->first ? !list->first->previous : !list->last);
    for (const struct node *node = list->first; node; node = node->next)
        assert((node->next ? node->next->previous : list->last) == node);
    for (const struct node *node = list->last; node && node->previous; node = node->previous)
        assert(node->previous->key <= node->key);
    return true;
}
#elif STYLE == COUNTED_ERRORS
bool repOK(const struct list *list) {
    lh_set seen = {0};
    const struct node *before = NULL, *node = list->first;
    int errors = 0, count = 0;
    for (; node && lh_set_add(&seen, node); before = node, node = node->next, count++) {
        if (node->previous != before)
            errors++;
        if (before && before->key > node->key)
            errors++;
    }
    errors += (node != NULL) + (list->last != before) + (list->length != count);
    return errors == 0;
}
#elif STYLE == FLAGS
bool repOK(const struct list *list) {
    const struct node *before = NULL;
    bool is_linked = true, is_sorted = true;
    int count = 0;
    for (const struct node *node = list->first; node && is_linked; node = node->next) {
        is_linked &= node->previous == before;
        is_sorted &= !before || before->key <= node->key;
        before = node;
        count++;
    }
    return is_linked & is_sorted & (list->last == before) & (list->length == count);
}
#elif STYLE == STATUS_CODES
enum finding { VALID, BAD_LINK, UNSORTED, BAD_END, BAD_LENGTH };

static enum finding walk_back(const struct node *node, const struct node **end, int *count) {
    for (*end = NULL, *count = 0; node; *end = node, node = node->previous, ++*count) {
        if (node->next != *end)
            return BAD_LINK;
        if (*end && (*end)->key < node->key)
            return UNSORTED;
    }
    return VALID;
}

static enum finding validate(const struct list *list) {
    const struct node *end;
    int count;
    enum finding status = walk_back(list->last, &end, &count);
    if (status != VALID)
        return status;
    if (end != list->first)
        return BAD_END;
    return count == list->length ? VALID : BAD_LENGTH;
}

bool repOK(const struct list *list) {
    return validate(list) == VALID;
}
#else
enum { MAX_LENGTH = 1024 };

/* Pushes the nodes on the way forwards, and must pop the same ones on the way back. */
bool repOK(const struct list *list) {
    const struct node *stack[MAX_LENGTH];
    int count = 0;
    for (const struct node *node = list->first; node; node = node->next) {
        for (int i = 0; i < count; i++)
            if (stack[i] == node)
                return false;
        stack[count++] = node;
    }
    if (count != list->length)
        return false;
    for (const struct node *node = list->last; node; node = node->previous)
        if (!count || stack[--count] != node || (count && stack[count - 1]->key > node->key))
            return false;
    return count == 0;
}
#endif

void check_insert(struct list *list, int key) {
    insert(list, key);
    assert(repOK(list));
}
