// clang-format off
// RUN: check %s --scope 2
// OUTPUT: a, b, out reach disjoint objects
// RUN: check %s --scope 2 --entry may_be_null --json
// STATUS: 1
// JSON: failures[0].kind = null-dereference
// RUN: check %s --scope 2 --entry alias_shares_root
// STATUS: 1
// RUN: check %s --scope 2 --entry alias_shares_node
// STATUS: 1
// RUN: check %s --scope 2 --entry member_is_not_only_head --json
// STATUS: 1
// JSON: failures[0].objects = 2
// RUN: check %s --scope 1 --entry fresh_pointer_is_unset --json
// STATUS: 1
// JSON: failures[0].kind = uninitialized
// RUN: check %s --scope 1 --entry fresh_scalar_is_symbolic --json
// STATUS: 1
// JSON: failures[0].objects = 0
// RUN: check %s --scope 2 --entry text_has_every_length
// STATUS: 1
// RUN: check %s --scope 2 --entry by_value
// STATUS: 2
// OUTPUT: passed by value
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

struct node {
    int key;
    struct node *next;
};

struct list {
    struct node *head;
};

bool repOK_chain(const struct node *node) {
    lh_set seen = {0};
    for (; node; node = node->next)
        if (!lh_set_add(&seen, node))
            return false;
    return true;
}

bool repOK(const struct list *list) {
    return repOK_chain(list->head);
}

static bool holds(const struct node *node, const struct node *wanted) {
    while (node && node != wanted)
        node = node->next;
    return node != NULL;
}

void check_own_objects(struct list *a, struct list *b, int *out) {
    assert(a && b && a != b && !holds(a->head, b->head));
    *out = 1;
}

void check_cell(struct node **cell) {
    assert(cell && repOK_chain(*cell));
}

void check_alias(struct list *a, LH_ALIAS struct list *b) {
    assert(repOK(a) && repOK(b));
}

void check_member(struct list *list, LH_MEMBER struct node *node) {
    assert(holds(list->head, node));
}

void check_fresh(struct list *list, LH_FRESH struct node *node) {
    assert(node && !holds(list->head, node));
}

void check_text(const char *text) {
    assert(strlen(text) <= 2);
}

int may_be_null(struct node *node) {
    return node->key;
}

void alias_shares_root(struct list *a, LH_ALIAS struct list *b) {
    assert(a != b);
}

void alias_shares_node(struct list *a, LH_ALIAS struct list *b) {
    assert(a == b || !holds(a->head, b->head));
}

void member_is_not_only_head(struct list *list, LH_MEMBER struct node *node) {
    assert(node == list->head);
}

int fresh_pointer_is_unset(LH_FRESH struct node *node) {
    return node->next->key;
}

void fresh_scalar_is_symbolic(LH_FRESH struct node *node) {
    assert(node->key != 41);
}

void text_has_every_length(const char *text) {
    assert(strcmp(text, "hi") != 0);
}

void by_value(__int128 number) {
    (void)number;
}
