/* A set of ints, kept as the keys of a red-black tree. */
#pragma once

#include "../containers/tree_map.h"

struct tree_set {
    struct tree_map *map;
};

static inline struct tree_set *set_new(void) {
    struct tree_set *set = new_zeroed(sizeof *set);
    set->map = tree_new();
    return set;
}

static inline enum status set_add(struct tree_set *set, int element) {
    return tree_put(set->map, element, 0);
}

static inline enum status set_remove(struct tree_set *set, int element) {
    return tree_remove(set->map, element);
}

static inline enum status set_contains(const struct tree_set *set, int element) {
    return tree_contains_key(set->map, element);
}
