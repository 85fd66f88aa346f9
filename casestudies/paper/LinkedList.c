/* LinkedList under the published invariant. */
#include "../containers/linked_list.h"

#include <assert.h>

bool repOK(const struct list *list) {
    return list_is_ring(list);
}

struct list *driver(void) {
    struct list *list = list_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--)
        list_add(list, lh_int("element"));
    return list;
}

void check_add(struct list *list, int element) {
    list_add(list, element);
}

void check_remove(struct list *list, int element) {
    list_remove(list, element);
}

void check_contains(const struct list *list, int element) {
    list_contains(list, element);
}

void check_removeBuggy(struct list *list, int element) {
    list_remove_buggy(list, element);
    assert(repOK(list));
}
