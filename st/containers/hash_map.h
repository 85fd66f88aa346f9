/* A chained hash table with int keys that never resizes. Before each inclusion, define:
 *
 *     HASH(name)     the prefix: outer_##name gives struct outer_map, struct outer_entry...
 *     HASH_BUCKETS   a power of two
 *     HASH_VALUE     the type of the values
 *     HASH_OF(key)   the hash function, if a key is not its own hash
 */
#include "common.h"

#ifndef HASH_OF
#define HASH_OF(key) (key)
#endif
#define Map struct HASH(map)
#define Entry struct HASH(entry)

Entry {
    int key;
    HASH_VALUE value;
    int hash;
    Entry *next;
};

Map {
    int size;
    Entry *buckets[HASH_BUCKETS];
};

static inline Map *HASH(new)(void) {
    return new_zeroed(sizeof(Map));
}

static inline Entry *HASH(find)(Entry *chain, int hash, int key) {
    for (Entry *entry = chain; entry; entry = entry->next)
        if (entry->hash == hash && entry->key == key)
            return entry;
    return NULL;
}

/* A null `value` leaves the entry's value unread. */
static inline enum status HASH(get)(const Map *map, int key, HASH_VALUE *value) {
    if (!map)
        return ERROR;
    int hash = HASH_OF(key);
    const Entry *entry = HASH(find)(map->buckets[hash & (HASH_BUCKETS - 1)], hash, key);
    if (!entry)
        return MISSING;
    if (value)
        *value = entry->value;
    return OK;
}

static inline enum status HASH(contains_key)(const Map *map, int key) {
    return HASH(get)(map, key, NULL);
}

static inline enum status HASH(contains_value)(const Map *map, HASH_VALUE value) {
    for (int i = 0; i < HASH_BUCKETS; i++)
        for (const Entry *entry = map->buckets[i]; entry; entry = entry->next)
            if (entry->value == value)
                return OK;
    return MISSING;
}

/* If the key had a value, that goes to `replaced`. */
static inline enum status HASH(put)(Map *map, int key, HASH_VALUE value, HASH_VALUE *replaced) {
    if (!map)
        return ERROR;
    int hash = HASH_OF(key);
    Entry **bucket = &map->buckets[hash & (HASH_BUCKETS - 1)];
    Entry *first = *bucket;
    Entry *entry = HASH(find)(first, hash, key);
    if (entry) {
        *replaced = entry->value;
    } else {
        entry = new_zeroed(sizeof *entry);
        entry->key = key;
        entry->hash = hash;
        entry->next = first;
        *bucket = entry;
        map->size++;
    }
    entry->value = value;
    return OK;
}

static inline enum status HASH(remove)(Map *map, int key) {
    int hash = HASH_OF(key);
    Entry **link = &map->buckets[hash & (HASH_BUCKETS - 1)];
    for (Entry *entry = *link, *next; entry; entry = next) {
        next = entry->next;
        if (entry->hash == hash && entry->key == key) {
            *link = next;
            map->size--;
            free(entry);
            return OK;
        }
        link = &entry->next;
    }
    return MISSING;
}

/* The published invariant, about shape alone. */
static inline bool HASH(has_chains)(const Map *map) {
    lh_set seen = {0};
    for (int i = 0; i < HASH_BUCKETS; i++)
        for (const Entry *entry = map->buckets[i]; entry; entry = entry->next)
            if (!lh_set_add(&seen, entry))
                return false;
    return true;
}

/* The full invariant. The entries must be new to `owned`, and join it. */
static inline bool HASH(is_valid)(const Map *map, lh_set *owned) {
    int count = 0;
    for (int i = 0; i < HASH_BUCKETS; i++) {
        for (const Entry *entry = map->buckets[i]; entry; entry = entry->next) {
            if (!lh_set_add(owned, entry))
                return false;
            if (entry->hash != HASH_OF(entry->key) || (entry->hash & (HASH_BUCKETS - 1)) != i)
                return false;
            for (const Entry *earlier = map->buckets[i]; earlier != entry; earlier = earlier->next)
                if (earlier->key == entry->key)
                    return false;
            count++;
        }
    }
    return map->size == count;
}

#undef Entry
#undef Map
#undef HASH_OF
#undef HASH_VALUE
#undef HASH_BUCKETS
#undef HASH
