/* The doubly linked list of utlist.h, in which the head's `prev` is the tail. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <utlist.h>

struct item {
    int key;
    struct item *prev, *next;
};

bool repOK(const struct item *head) {
    if (!head)
        return true;
    const struct item *item = head;
    for (; item->next; item = item->next)
        if (item->next == head || item->next->prev != item)
            return false;
    return head->prev == item;
}

static int length(const struct item *head) {
    const struct item *item;
    int count;
    DL_COUNT(head, item, count);
    return count;
}

static int compare(const struct item *a, const struct item *b) {
    return a->key > b->key;
}

void check_prepend(struct item **head, LH_FRESH struct item *item) {
    int before = length(*head);
    DL_PREPEND(*head, item);
    assert(repOK(*head) && length(*head) == before + 1 && *head == item);
}

void check_append(struct item **head, LH_FRESH struct item *item) {
    int before = length(*head);
    DL_APPEND(*head, item);
    assert(repOK(*head) && length(*head) == before + 1 && item->next == NULL);
}

void check_insert_after(struct item **head, LH_MEMBER struct item *place,
                        LH_FRESH struct item *item) {
    int before = length(*head);
    DL_APPEND_ELEM(*head, place, item);
    assert(repOK(*head) && length(*head) == before + 1 && place->next == item);
}

void check_delete(struct item **head, LH_MEMBER struct item *member) {
    int before = length(*head);
    DL_DELETE(*head, member);
    free(member);
    assert(repOK(*head) && length(*head) == before - 1);
}

void check_sort(struct item **head) {
    int before = length(*head);
    DL_SORT(*head, compare);
    assert(repOK(*head) && length(*head) == before);
    for (const struct item *item = *head; item && item->next != NULL; item = item->next)
        assert(item->key <= item->next->key);
}
