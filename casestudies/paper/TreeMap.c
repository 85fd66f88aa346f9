/* TreeMap under the published invariant. */
#include "../containers/tree_map.h"

bool repOK(const struct tree_map *map) {
    lh_set seen = {0};
    return tree_is_red_black(map, &seen);
}

struct tree_map *driver(void) {
    struct tree_map *map = tree_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--)
        tree_put(map, lh_int("key"), 0);
    return map;
}

void check_put(struct tree_map *map, int key, int value) {
    tree_put(map, key, value);
}

void check_remove(struct tree_map *map, int key) {
    tree_remove(map, key);
}

void check_containsKey(const struct tree_map *map, int key) {
    tree_contains_key(map, key);
}

/* Every value is 0, so this walks the whole tree. */
void check_containsValue(const struct tree_map *map) {
    tree_contains_value(map, 1);
}
