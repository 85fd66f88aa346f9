/* The one input type of heap_solver_test's invariants. */
#pragma once

enum { KEY_VALUES = 3, SIZE_VALUES = 4, LIMIT_VALUES = 2 };

struct node {
    struct node *left, *right;
    int key;
};

struct root {
    struct node *first, *second;
    int size;
};

typedef _Bool HeapInvariant(struct root *root, int limit);

/* Natively, every access to a field goes through one of these. It returns the field's address. */
typedef void *FieldWatcher(void *object, unsigned long offset);
