/* Each method of HashMap preserves the full invariant. */
#include "../classes/int_hash_map.h"

#include <assert.h>

bool repOK(const struct hash_map *map) {
    lh_set owned = {0};
    return hash_is_valid(map, &owned);
}

void check_put(struct hash_map *map, int key, int value) {
    int replaced;
    hash_put(map, key, value, &replaced);
    assert(repOK(map));
}

void check_remove(struct hash_map *map, int key) {
    hash_remove(map, key);
    assert(repOK(map));
}

void check_containsKey(struct hash_map *map, int key) {
    hash_contains_key(map, key);
    assert(repOK(map));
}

void check_containsValue(struct hash_map *map, int value) {
    hash_contains_value(map, value);
    assert(repOK(map));
}
