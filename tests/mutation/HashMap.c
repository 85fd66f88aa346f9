#include "oracle.h"

#include "full/HashMap.c"

static int any_key(void) {
    static const int keys[] = {0, 1, 16, 17, 32};
    return keys[choose(0, 4)];
}

static void try_input(const char *entry, int size) {
    struct hash_map *map = NEW(struct hash_map);
    for (; map->size < size; map->size++) {
        struct hash_entry *added = NEW(struct hash_entry);
        int key = any_key();
        *added = (struct hash_entry){key, choose(0, 1), key, map->buckets[key % 16]};
        map->buckets[key % 16] = added;
    }
    if (!repOK(map))
        return;
    RUN(check_put, map, any_key(), choose(0, 1));
    RUN(check_remove, map, any_key());
}
