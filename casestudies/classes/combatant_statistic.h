/* The measurements of a battle: for each type of data, a list of values for each side. */
#pragma once

#include "../containers/linked_list.h"

enum { BUCKETS = 8, SIDES = 2, LAST_TYPE = 14 };

#define HASH(name) side_##name
#define HASH_BUCKETS BUCKETS
#define HASH_VALUE struct list *
#include "../containers/hash_map.h"

struct data_set {
    struct side_map *sides;
};

#define HASH(name) type_##name
#define HASH_BUCKETS BUCKETS
#define HASH_VALUE struct data_set *
#include "../containers/hash_map.h"

struct statistic {
    struct type_map *types;
};

static inline struct statistic *statistic_new(void) {
    struct statistic *statistic = new_zeroed(sizeof *statistic);
    statistic->types = type_new();
    return statistic;
}

static inline struct data_set *data_set_new(void) {
    struct data_set *set = new_zeroed(sizeof *set);
    set->sides = side_new();
    struct list *replaced;
    for (int side = 0; side < SIDES; side++)
        side_put(set->sides, side, list_new(), &replaced);
    return set;
}

static inline enum status statistic_ensure_type(struct statistic *statistic, int type) {
    lh_assume(0 <= type && type <= LAST_TYPE);
    enum status status = type_contains_key(statistic->types, type);
    if (status != MISSING)
        return status;
    struct data_set *replaced;
    return type_put(statistic->types, type, data_set_new(), &replaced);
}

static inline enum status statistic_add_data(struct statistic *statistic, int type, int side,
                                             int value) {
    lh_assume(0 <= side && side < SIDES);
    if (statistic_ensure_type(statistic, type) == ERROR)
        return ERROR;
    if (type == LAST_TYPE)
        value = wrapping_add(value, 1);
    struct data_set *set;
    if (type_get(statistic->types, type, &set) != OK || !set)
        return ERROR;
    struct list *values;
    if (side_get(set->sides, side, &values) != OK)
        return ERROR;
    return list_add(values, value);
}

/* Only the sides' own buckets are in use. */
static inline bool side_map_is_linked(const struct side_map *sides) {
    for (int i = SIDES; i < BUCKETS; i++)
        if (sides->buckets[i])
            return false;
    return side_has_chains(sides);
}
