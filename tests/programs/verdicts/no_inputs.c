// Nothing holds for want of inputs.
// RUN: check %s --scope 3 --entry check_rejected
// STATUS: 2
// ABSENT: holds
// RUN: check %s --scope 3 --entry check_assumed_away
// STATUS: 2
// ABSENT: holds
// RUN: check %s --scope 3 --entry check_pool_unused
// STATUS: 3
// OUTPUT: incomplete
// RUN: check %s --scope 1 --entry check_pool_unused
// OUTPUT: holds at scope 1
// RUN: check %s --scope 2 --entry check_void_pointer
// STATUS: 3
// OUTPUT: box.data
// RUN: check %s --scope 2 --entry check_function_pointer
// STATUS: 3
// OUTPUT: box.call
// RUN: check %s --scope 2 --entry check_neither_is_read
// OUTPUT: holds
#include <assert.h>
#include <lazyheap.h>

struct node {
    struct node *next;
};

struct never {
    int x;
};

struct empty {
    struct node *head;
};

struct box {
    void *data;
    int (*call)(void);
    int x;
};

bool repOK_never(const struct never *never) {
    return never->x > 3 && never->x < 2;
}

bool repOK_empty(const struct empty *empty) {
    return !empty->head;
}

void check_rejected(struct never *never) {
    (void)never;
}

void check_assumed_away(int x) {
    lh_assume(x > 0);
    lh_assume(x < 0);
}

void check_pool_unused(struct empty *empty) {
    assert(!empty->head);
}

void check_void_pointer(struct box *box) {
    assert(!box->data);
}

int check_function_pointer(struct box *box) {
    return box->call();
}

void check_neither_is_read(struct box *box) {
    box->x = 1;
}
