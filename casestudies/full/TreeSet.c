/* Each method of TreeSet preserves the full invariant. */
#include "../classes/tree_set.h"

#include <assert.h>

bool repOK(const struct tree_set *set) {
    lh_set owned = {0};
    return set->map && tree_is_valid(set->map, &owned);
}

void check_add(struct tree_set *set, int element) {
    set_add(set, element);
    assert(repOK(set));
}

void check_remove(struct tree_set *set, int element) {
    set_remove(set, element);
    assert(repOK(set));
}

void check_contains(struct tree_set *set, int element) {
    set_contains(set, element);
    assert(repOK(set));
}
