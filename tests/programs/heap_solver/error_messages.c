/* Whichever message is set last, the list is rejected. With CLEARS, a later node can take it back.
 * Of the 31 lists of up to four marks, 5 have none set, and 16 are empty or end with none set. */
// RUN: generate %s --count --scope 4 --self-check
// OUTPUT: 5 structures
// RUN: generate %s --count --scope 4 --self-check -DCLEARS
// OUTPUT: 16 structures
// RUN: generate %s --count --scope 4 --trace --jobs 1
// OUTPUT: an early exit in inspect, line 24
#include <lazyheap.h>

struct node {
    struct node *next;
    bool mark;
};

struct list {
    struct node *head;
};

static void inspect(const struct node *node, int position, const char **error) {
#ifdef CLEARS
    *error = NULL;
#endif
    if (node->mark)
        *error = position % 2 ? "odd mark" : "even mark";
}

bool repOK(const struct list *list) {
    lh_set seen = {0};
    const char *error = NULL;
    int position = 0;
    for (const struct node *node = list->head; node; node = node->next) {
        if (!lh_set_add(&seen, node))
            return false;
        inspect(node, position++, &error);
    }
    return !error;
}
