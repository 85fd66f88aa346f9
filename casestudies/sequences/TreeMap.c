/* Every TreeMap that `put` and `remove` build has the full invariant. */
#include "../full/TreeMap.c"

#include <lazyheap.h>

LH_INIT struct tree_map *start(void) {
    return tree_new();
}

LH_STEP void put_key(struct tree_map *map, int key, int value) {
    tree_put(map, key, value);
}

LH_STEP void remove_key(struct tree_map *map, int key) {
    tree_remove(map, key);
}
