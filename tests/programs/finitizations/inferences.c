// clang-format off
// RUN: check %s --scope 2 --entry enum_has_enumerators
// OUTPUT: shape.kind in SQUARE | CIRCLE (inferred
// RUN: check %s --scope 2 --entry flags_combine
// STATUS: 1
// RUN: check %s --scope 2 --entry unread_pointers
// RUN: check %s --scope 2 --entry reads_void_pointer
// STATUS: 3
// OUTPUT: shape.data in opaque
// RUN: check %s --scope 2 --entry calls_pointer
// STATUS: 3
// OUTPUT: shape.area in area
// RUN: check %s --scope 2 --entry indexes_pointer
// STATUS: 3
// OUTPUT: shape.corners in array[.corner_count]
// RUN: check %s --scope 2 --entry ends_at_sentinel --json
// STATUS: 1
// JSON: failures[0].objects = 2
// clang-format on
#include <assert.h>
#include <lazyheap.h>

struct point {
    int x, y;
};

struct shape {
    enum kind { SQUARE = 1, CIRCLE = 5 } kind;
    enum style { BOLD = 1, DOTTED = 2 } style;
    void *data;
    int (*area)(int);
    unsigned corner_count;
    struct point *corners;
};

int area(int side) {
    return side;
}

void enum_has_enumerators(struct shape *shape) {
    assert(shape->kind == SQUARE || shape->kind == CIRCLE);
}

void flags_combine(struct shape *shape) {
    assert(!(shape->style & BOLD) || !(shape->style & DOTTED));
}

unsigned unread_pointers(struct shape *shape) {
    return shape->corner_count;
}

void reads_void_pointer(struct shape *shape) {
    assert(!shape->data);
}

int calls_pointer(struct shape *shape) {
    return shape->area(1);
}

int indexes_pointer(struct shape *shape, unsigned i) {
    return i < shape->corner_count ? shape->corners[i].x : 0;
}

struct node {
    struct node *next;
};

static struct node nil;

bool repOK(const struct node *node) {
    lh_set seen = {0};
    for (; node != &nil; node = node->next)
        if (!node || !lh_set_add(&seen, node))
            return false;
    return true;
}

void ends_at_sentinel(struct node *node) {
    assert(node == &nil || node->next == &nil);
}
