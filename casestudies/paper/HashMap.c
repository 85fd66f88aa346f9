/* HashMap under the published invariant. */
#include "../classes/int_hash_map.h"

bool repOK(const struct hash_map *map) {
    return hash_has_chains(map);
}

struct hash_map *driver(void) {
    struct hash_map *map = hash_new();
    int replaced;
    for (int n = lh_choose(0, lh_scope()); n > 0; n--)
        hash_put(map, lh_int("key"), 0, &replaced);
    return map;
}

void check_put(struct hash_map *map, int key, int value) {
    int replaced;
    hash_put(map, key, value, &replaced);
}

void check_remove(struct hash_map *map, int key) {
    hash_remove(map, key);
}

void check_containsKey(const struct hash_map *map, int key) {
    hash_contains_key(map, key);
}

/* Every value is 0, so this walks every chain. */
void check_containsValue(const struct hash_map *map) {
    hash_contains_value(map, 1);
}
