/* TreeSet under the published invariant. */
#include "../classes/tree_set.h"

bool repOK(const struct tree_set *set) {
    lh_set seen = {0};
    return set->map && tree_is_red_black(set->map, &seen);
}

struct tree_set *driver(void) {
    struct tree_set *set = set_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--)
        set_add(set, lh_int("element"));
    return set;
}

void check_add(struct tree_set *set, int element) {
    set_add(set, element);
}

void check_remove(struct tree_set *set, int element) {
    set_remove(set, element);
}

void check_contains(const struct tree_set *set, int element) {
    set_contains(set, element);
}
