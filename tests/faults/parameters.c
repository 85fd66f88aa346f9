#include "list.h"

void check_alias_may_share(struct list *a, LH_ALIAS struct list *b) {
    assert(!a->head || a->head != b->head); // fails: assertion 1
}

void check_unmarked_are_disjoint(struct list *a, struct list *b) {
    assert(a != b);
    for (struct node *x = a->head; x; x = x->next)
        for (struct node *y = b->head; y; y = y->next)
            assert(x != y);
}

void check_each_has_the_invariant(struct list *a, const struct list *b) {
    assert(repOK(a) && repOK(b));
}

void check_member_is_reachable(struct list *list, LH_MEMBER struct node *member) {
    struct node *node = list->head;
    while (node != member)
        node = node->next;
    assert(node);
}

void check_member_can_be_the_last(struct list *list, LH_MEMBER struct node *member) {
    assert(!(length(list) == 3 && !member->next)); // fails: assertion 3
}

void check_fresh_is_new(struct list *list, LH_FRESH struct node *fresh) {
    for (struct node *node = list->head; node; node = node->next)
        assert(node != fresh);
    assert(fresh->key != 8); // fails: assertion 0
}

void check_cell(struct node **cell) {
    assert(cell);
    assert(!*cell || (*cell)->next != *cell); // fails: assertion 1
}

void check_scalars(char c, bool b, unsigned short s, double d, float f) {
    assert(!(c == 'q' && b && s == 65535 && d > 2.5 && f != f)); // fails: assertion 0
}
