/* The invariant and the entries for uthash.h, however it is tuned. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <uthash.h>

struct item {
    int key;
    UT_hash_handle hh;
};

/* An item's links to other items are `void *`, so by its type it cannot reach itself, and as a
 * parameter it would be a single object. Behind this struct, items come from a pool. */
struct map {
    struct item *items;
};

static bool is_valid_item(const struct item *item, const UT_hash_table *table) {
    unsigned hash;
    HASH_VALUE(&item->key, sizeof item->key, hash);
    return item->hh.tbl == table && item->hh.key == &item->key &&
           item->hh.keylen == sizeof item->key && item->hh.hashv == hash;
}

/* The items in the order of insertion, with distinct keys. */
static bool is_valid_order(const struct item *head, const UT_hash_table *table) {
    const struct item *previous = NULL;
    unsigned count = 0;
    for (const struct item *item = head; item; previous = item, item = item->hh.next, count++) {
        if (item->hh.prev != previous || !is_valid_item(item, table))
            return false;
        for (const struct item *other = head; other != item; other = other->hh.next)
            if (other->key == item->key)
                return false;
    }
    return table->tail == &previous->hh && table->num_items == count;
}

static bool is_listed(const struct item *head, const UT_hash_handle *handle) {
    while (head && &head->hh != handle)
        head = head->hh.next;
    return head != NULL;
}

/* Each item is in the chain of its bucket, and nothing else is. */
static bool are_valid_buckets(const struct item *head, const UT_hash_table *table) {
    unsigned total = 0;
    for (unsigned i = 0; i < table->num_buckets; i++) {
        const UT_hash_handle *previous = NULL;
        unsigned count = 0;
        for (const UT_hash_handle *handle = table->buckets[i].hh_head; handle;
             previous = handle, handle = handle->hh_next, count++)
            if (!is_listed(head, handle) || (handle->hashv & (table->num_buckets - 1)) != i ||
                handle->hh_prev != previous)
                return false;
        if (table->buckets[i].count != count)
            return false;
        total += count;
    }
    return total == table->num_items;
}

bool repOK(const struct map *map) {
    const struct item *head = map->items;
    if (!head)
        return true;
    const UT_hash_table *table = head->hh.tbl;
    return table && table->hho == offsetof(struct item, hh) && table->signature == HASH_SIGNATURE &&
           table->num_buckets == 1U << table->log2_num_buckets && is_valid_order(head, table) &&
           are_valid_buckets(head, table);
}

void check_add(struct map *map, LH_FRESH struct item *item) {
    struct item *found;
    HASH_FIND_INT(map->items, &item->key, found);
    lh_assume(!found);
    unsigned before = HASH_COUNT(map->items);
    HASH_ADD_INT(map->items, key, item);
    assert(repOK(map) && HASH_COUNT(map->items) == before + 1);
    HASH_FIND_INT(map->items, &item->key, found);
    assert(found == item);
}

void check_delete(struct map *map, LH_MEMBER struct item *member) {
    unsigned before = HASH_COUNT(map->items);
    int key = member->key;
    HASH_DEL(map->items, member);
    free(member);
    assert(repOK(map) && HASH_COUNT(map->items) == before - 1);
    const struct item *found;
    HASH_FIND_INT(map->items, &key, found);
    assert(!found);
}
