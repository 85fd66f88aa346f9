/* Each method of TreeMap preserves the full invariant. */
#include "../containers/tree_map.h"

#include <assert.h>

bool repOK(const struct tree_map *map) {
    lh_set owned = {0};
    return tree_is_valid(map, &owned);
}

void check_put(struct tree_map *map, int key, int value) {
    tree_put(map, key, value);
    assert(repOK(map));
}

void check_remove(struct tree_map *map, int key) {
    tree_remove(map, key);
    assert(repOK(map));
}

void check_containsKey(struct tree_map *map, int key) {
    tree_contains_key(map, key);
    assert(repOK(map));
}

void check_containsValue(struct tree_map *map, int value) {
    tree_contains_value(map, value);
    assert(repOK(map));
}
