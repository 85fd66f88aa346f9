// Options: -DNDEBUG
#include "list.h"

void check_needs_three_nodes(struct list *list) {
    assert(length(list) < 3); // fails: assertion 3
}

void check_smallest_is_not_first(struct list *list, int key) {
    bool is_bad = key > 0 ? length(list) == 1 : length(list) == 3;
    assert(!is_bad); // fails: assertion 1
}

void check_abort(int x) {
    if (x == 12345)
        abort(); // fails: assertion 0
}

void check_trap(long x) {
    if (x == LONG_MIN)
        __builtin_trap(); // fails: assertion 0
}

void check_exit(unsigned long x) {
    if (x == ULONG_MAX)
        exit(3); // fails: assertion 0
    if (x == 1)
        exit(0);
}

void check_two_failures(struct list *list) {
    assert(list->head);            // fails: assertion 0
    assert(list->head->key != -7); // fails: assertion 1
}

void check_assumption(int x) {
    lh_assume(x > 5);
    assert(x > 4);
}

void check_scope_is_the_bound(struct list *list) {
    assert(length(list) <= lh_scope());
}

void check_offset_from_null_is_no_failure(struct list *list) {
    struct node **link = &list->head->next;
    assert(list->head || !link); // fails: assertion 0
}
