/* Each method of LinkedList preserves the full invariant. */
#include "../containers/linked_list.h"

#include <assert.h>

bool repOK(const struct list *list) {
    lh_set owned = {0};
    return list_is_valid(list, &owned);
}

void check_add(struct list *list, int element) {
    list_add(list, element);
    assert(repOK(list));
}

void check_remove(struct list *list, int element) {
    list_remove(list, element);
    assert(repOK(list));
}

void check_contains(struct list *list, int element) {
    list_contains(list, element);
    assert(repOK(list));
}
