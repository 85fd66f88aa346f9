// clang-format off
// RUN: check %s --scope 4 --entry pops
// RUN: check %s --scope 50 --entry is_lazy --json
// JSON: paths = 2
// RUN: check %s --scope 3 --entry keeps_the_rest
// RUN: check %s --scope 3 --entry loses_a_key --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// JSON: failures[0].objects = 2
// RUN: check %s --scope 2 --entry is_no_root --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --scope 2 --entry copies_a_struct
// RUN: check %s --scope 2 --entry cell_and_text
// RUN: check %s --scope 2 --entry is_assumed_with_key
// RUN: check %s --scope 2 --entry writes
// STATUS: 2
// OUTPUT: nothing can be written
// RUN: check %s --scope 2 --entry frees
// STATUS: 2
// RUN: check %s --scope 2 --entry of_other_type
// STATUS: 2
// OUTPUT: must follow the parameter
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

struct node {
    int key;
    struct node *next;
};
struct list {
    struct node *first;
};

bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *node = list->first; node; node = node->next)
        if (!lh_set_add(&seen, node))
            return false;
    return true;
}

static int length(const struct node *node) {
    return node ? 1 + length(node->next) : 0;
}

static bool has(const struct node *node, int key) {
    return node && (node->key == key || has(node->next, key));
}

static void pop(struct list *list) {
    struct node *first = list->first;
    if (first)
        list->first = first->next;
    free(first);
}

void pops(struct list *list, LH_OLD const struct list *before) {
    pop(list);
    assert(repOK(before) && length(list->first) == length(before->first) - !!before->first);
}

void is_lazy(struct list *list, LH_OLD const struct list *before) {
    if (list->first)
        list->first->key ^= 1;
    assert(!before->first || before->first->key != list->first->key);
}

void keeps_the_rest(struct list *list, LH_OLD const struct list *before, int other) {
    pop(list);
    if (before->first && other != before->first->key)
        assert(has(list->first, other) == has(before->first, other));
}

void loses_a_key(struct list *list, LH_OLD const struct list *before, int other) {
    pop(list);
    pop(list);
    if (before->first && other != before->first->key)
        assert(has(list->first, other) == has(before->first, other));
}

void is_no_root(struct list *list, LH_OLD const struct list *before) {
    list->first = NULL;
}

void copies_a_struct(struct list *list, LH_OLD const struct list *before) {
    struct list copy = *before;
    pop(list);
    assert(length(copy.first) >= length(list->first));
}

void cell_and_text(char *text, LH_OLD const char *was, int *number, LH_OLD const int *old) {
    size_t size = strlen(text);
    text[0] = 0;
    *number = ~*number;
    assert(strlen(was) == size && *old == ~*number);
}

struct range {
    int low;
};

bool repOK_above(const struct range *range, int key) {
    return key >= range->low;
}

void is_assumed_with_key(struct range *range, LH_OLD const struct range *before, int key) {
    assert(key >= before->low);
}

void writes(struct list *list, LH_OLD struct list *before) {
    if (before->first)
        before->first->key = 0;
}

void frees(struct list *list, LH_OLD struct list *before) {
    free(before->first);
}

void of_other_type(struct list *list, LH_OLD struct node *before) {}
