/* Lists of up to 4 nodes, each marked or not: 31 in all, and 5 with no mark. Every case looks as
 * if a mark dooms the list, and only in the first two does it. */
// RUN: generate %s --count --scope 4 --self-check -DCASE=1
// OUTPUT: 5 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=2
// OUTPUT: 5 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=3
// OUTPUT: 6 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=4
// OUTPUT: 6 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=5
// OUTPUT: 31 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=6
// OUTPUT: 16 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=7
// OUTPUT: 31 structures
// RUN: generate %s --count --scope 4 --self-check -DCASE=8
// OUTPUT: 31 structures
#include <lazyheap.h>

struct node {
    struct node *next;
    bool mark;
};

struct list {
    struct node *head;
};

static bool ends(const struct node *node) {
    lh_set seen = {0};
    for (; node; node = node->next)
        if (!lh_set_add(&seen, node))
            return false;
    return true;
}

static inline void count_marks(const struct node *node, int *marks, int *scratch) {
    if (!node)
        return;
    if (node->mark)
        ++*marks;
    count_marks(node->next, marks, scratch);
    *scratch = 0;
}

struct report {
    bool ok;
    int length;
};

static inline struct report inspect(const struct node *node) {
    if (!node)
        return (struct report){true, 0};
    struct report rest = inspect(node->next);
    rest.ok &= !node->mark;
    rest.length++;
    return rest;
}

static bool is_valid(const struct node *head) {
    int marks = 0, other = 0;
#if CASE == 1
    count_marks(head, &marks, &other);
#elif CASE == 2
    marks = !inspect(head).ok;
#elif CASE == 3 /* Four marks wrap a small counter. */
    unsigned char small = 0;
    for (; head; head = head->next)
        if (head->mark)
            small += 64;
    marks = small;
#elif CASE == 4 /* And a large one that grows by much. */
    unsigned large = 0;
    for (; head; head = head->next)
        if (head->mark)
            large += 1U << 30;
    marks = large != 0;
#elif CASE == 5 /* The count is cleared through another name. */
    count_marks(head, &marks, &marks);
#elif CASE == 6 /* Only the first node must be unmarked. */
    for (const struct node *node = head; node; node = node->next)
        marks += node->mark ? 1 : 0;
    count_marks(head ? head->next : NULL, &other, &(int){0});
    marks -= other;
#elif CASE == 7 /* Doubling wraps any count. */
    count_marks(head, &marks, &other);
    unsigned doubled = (unsigned)marks;
    for (int i = 0; i < 32; i++)
        doubled += doubled;
    marks = doubled != 0;
#elif CASE == 8 /* One caller minds, and the other does not. */
    marks = !inspect(NULL).ok;
    other = inspect(head).length;
#endif
    return marks == 0;
}

bool repOK(const struct list *list) {
    return ends(list->head) && is_valid(list->head);
}
