/* A dead pointer is dangling or null, and a dead number is unset. */
// clang-format off
// RUN: check %s --scope 2 --entry overwrites_dead_child --fin %S/dead_slots.fin
// OUTPUT: page.count in 0 .. 2 (inferred
// RUN: check %s --scope 3 --entry overwrites_live_child --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --scope 2 --entry follows_child_of_leaf --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// OUTPUT: dangling
// RUN: check %s --scope 3 --entry follows_past_count --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// RUN: check %s --scope 2 --entry reads_dead_key --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = uninitialized
// RUN: check %s --scope 2 --entry frees_stale --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = invalid-free
// RUN: check %s --scope 1 --entry can_be_full --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry top_starts_below_zero --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry shifts_dead_slots --fin %S/dead_slots.fin
// RUN: check %s --scope 2 --entry long_push --fin %S/dead_slots.fin --self-check
// RUN: check %s --scope 2 --entry long_overrun --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// RUN: check %s --scope 2 --entry global_push --fin %S/dead_slots.fin --self-check
// RUN: check %s --scope 2 --entry global_overwrite --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --scope 2 --entry global_idle --fin %S/dead_slots.fin --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

struct page {
    int keys[2];
    struct page *children[3], *stale;
    unsigned is_leaf : 1, count : 7;
};

static bool is_tree(const struct page *page, lh_set *seen) {
    if (!page || !lh_set_add(seen, page))
        return false;
    for (int i = 0; !page->is_leaf && i <= page->count; i++)
        if (!is_tree(page->children[i], seen))
            return false;
    return true;
}

bool repOK(const struct page *root) {
    lh_set seen = {0};
    return is_tree(root, &seen);
}

void overwrites_dead_child(struct page *root) {
    for (int i = root->is_leaf ? 0 : root->count + 1; i < 3; i++)
        root->children[i] = NULL;
}

void overwrites_live_child(struct page *root) {
    root->children[1] = NULL;
}

int follows_child_of_leaf(struct page *root) {
    return root->children[0] ? root->children[0]->count : 0;
}

int follows_past_count(struct page *root) {
    return !root->is_leaf && root->children[2] ? root->children[2]->count : 0;
}

void reads_dead_key(struct page *root) {
    if (root->keys[0] > 0)
        root->keys[0] = 0;
}

void frees_stale(struct page *root) {
    free(root->stale);
}

void can_be_full(struct page *root) {
    assert(root->count < 2);
}

struct item {
    int value;
};

struct stack {
    struct item *slots[3];
    int top;
};

void top_starts_below_zero(struct stack *stack) {
    assert(stack->top >= 0);
}

void shifts_dead_slots(struct stack *stack) {
    if (stack->top < 2) {
        memmove(stack->slots + 1, stack->slots, 2 * sizeof *stack->slots);
        stack->slots[0] = NULL;
        stack->top++;
    }
}

struct shelf {
    size_t used;
    struct item *books[100];
};

void long_push(struct shelf *shelf, LH_FRESH struct item *book) {
    if (shelf->used < 100)
        shelf->books[shelf->used++] = book;
}

int long_overrun(struct shelf *shelf) {
    return shelf->used >= 70 && shelf->books[70] ? shelf->books[70]->value : 0;
}

struct line {
    int length;
    bool is_busy;
    struct item *items[3], *current;
} waiting;

void global_push(LH_FRESH struct item *item) {
    if (waiting.length < 3)
        waiting.items[waiting.length++] = item;
    if (!waiting.is_busy)
        waiting.current = NULL;
}

void global_overwrite(void) {
    waiting.items[2] = NULL;
}

int global_idle(void) {
    return waiting.current ? waiting.current->value : 0;
}
