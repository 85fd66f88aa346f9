/* A set in five chains, whose entries keep their hashes. With FAULTY, equal hashes count as equal
 * keys, which only a collision of all 32 bits can show. */
#include "hash_functions.h"

#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>

enum { BUCKETS = 5 };

struct entry {
    uint64_t key;
    uint32_t hash;
    struct entry *next;
};

struct set {
    struct entry *chains[BUCKETS];
};

static struct entry *find(const struct set *set, uint64_t key) {
    struct entry *entry = set->chains[HASH(key) % BUCKETS];
    while (entry && entry->key != key)
        entry = entry->next;
    return entry;
}

static void add(struct set *set, uint64_t key) {
    uint32_t hash = HASH(key);
    struct entry **place = &set->chains[hash % BUCKETS];
    for (; *place; place = &(*place)->next) {
#ifdef FAULTY
        if ((*place)->hash == hash)
#else
        if ((*place)->hash == hash && (*place)->key == key)
#endif
            return;
    }
    *place = malloc(sizeof **place);
    **place = (struct entry){key, hash, NULL};
}

bool repOK(const struct set *set) {
    lh_set seen = {0};
    for (unsigned i = 0; i < BUCKETS; i++)
        for (struct entry *entry = set->chains[i]; entry; entry = entry->next)
            if (!lh_set_add(&seen, entry) || entry->hash != HASH(entry->key) ||
                entry->hash % BUCKETS != i || find(set, entry->key) != entry)
                return false;
    return true;
}

void check_add(struct set *set, uint64_t key) {
    add(set, key);
    assert(find(set, key) && repOK(set));
}
