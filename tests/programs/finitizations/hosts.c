/* Only a struct that the code can meet brings its own objects for the node that it holds. */
// clang-format off
// RUN: check %s --scope 2 --entry meets_none
// OUTPUT: pool node = 2
// ABSENT: pool timer
// ABSENT: pool client
// RUN: check %s --scope 2 --entry names_timer
// OUTPUT: pool timer = 2
// ABSENT: pool client
// RUN: check %s --scope 2 --entry frees_client
// OUTPUT: pool client = 2
// ABSENT: pool timer
// RUN: check %s --scope 2 --entry meets_timer_apart --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry meets_timer_apart --fin %S/hosts.fin
// RUN: check %s --scope 2 --entry typed_pointers --fin %S/hosts.fin
// clang-format on
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

struct node {
    long key;
    struct node *next;
};
struct tree {
    struct node *root;
};
struct timer {
    long due;
    struct node node;
} * some_timer;
struct client {
    long id, port;
    struct node node;
} * some_client;

#define AROUND(pointer, type) ((type *)((char *)(pointer)-offsetof(type, node)))

long meets_none(struct tree *tree) {
    return tree->root ? tree->root->key : 0;
}

long names_timer(struct tree *tree) {
    return tree->root ? AROUND(tree->root, struct timer)->due : 0;
}

void frees_client(struct tree *tree) {
    if (tree->root && !tree->root->next)
        free(AROUND(tree->root, struct client));
}

struct clock {
    struct tree tree;
    struct timer *next;
};

void meets_timer_apart(struct clock *clock) {
    assert(!clock->next || clock->tree.root != &clock->next->node);
}

typedef struct node *handle;
struct vector {
    void *items, *untyped;
};

long typed_pointers(struct vector *vector) {
    handle first = *(handle *)vector->items;
    return first && *(void **)vector->untyped ? first->key : 0;
}
