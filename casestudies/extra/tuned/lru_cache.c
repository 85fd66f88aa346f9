/* An LRU cache: each item is in a hash chain and in a list by recency. The invariant tests the
 * counters first, and bounds its walks by them instead of keeping a seen set. */
#include "../../containers/common.h"

#include <assert.h>

enum { SLOTS = 2 };

struct item {
    int key, value;
    struct item *chain, *newer, *older;
};

struct cache {
    int size, capacity;
    struct item *newest, *oldest;
    struct item *slots[SLOTS];
};

static struct item **link_to(struct cache *cache, int key) {
    struct item **link = &cache->slots[key & (SLOTS - 1)];
    while (*link && (*link)->key != key)
        link = &(*link)->chain;
    return link;
}

static void detach(struct cache *cache, const struct item *item) {
    *(item->newer ? &item->newer->older : &cache->newest) = item->older;
    *(item->older ? &item->older->newer : &cache->oldest) = item->newer;
}

static void make_newest(struct cache *cache, struct item *item) {
    item->newer = NULL;
    item->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = item;
    cache->newest = item;
}

static struct item *cache_get(struct cache *cache, int key) {
    struct item *item = *link_to(cache, key);
    if (item) {
        detach(cache, item);
        make_newest(cache, item);
    }
    return item;
}

static void evict(struct cache *cache) {
    struct item *item = cache->oldest;
    *link_to(cache, item->key) = item->chain;
    detach(cache, item);
    cache->size--;
    free(item);
}

static void cache_put(struct cache *cache, int key, int value) {
    struct item *item = cache_get(cache, key);
    if (!item) {
        if (cache->size == cache->capacity)
            evict(cache);
        item = new_zeroed(sizeof *item);
        item->key = key;
        *link_to(cache, key) = item;
        make_newest(cache, item);
        cache->size++;
    }
    item->value = value;
}

/* Right back links rule out a cycle. Returns -1 if one is wrong. */
static int list_length(const struct cache *cache) {
    int length = 0;
    const struct item *newer = NULL;
    for (const struct item *item = cache->newest; item; newer = item, item = item->older, length++)
        if (item->newer != newer)
            return -1;
    return newer == cache->oldest ? length : -1;
}

/* Whether `wanted` is in the list, and is the only item there with its key. */
static bool is_listed_once(const struct cache *cache, const struct item *wanted) {
    bool is_listed = false;
    for (const struct item *item = cache->newest; item; item = item->older) {
        if (item == wanted)
            is_listed = true;
        else if (item->key == wanted->key)
            return false;
    }
    return is_listed;
}

bool repOK(const struct cache *cache) {
    if (cache->capacity < 1 || cache->size > cache->capacity)
        return false;
    int unchained = list_length(cache);
    if (unchained < 0 || unchained != cache->size)
        return false;
    for (int slot = 0; slot < SLOTS; slot++)
        for (const struct item *item = cache->slots[slot]; item; item = item->chain)
            if (unchained-- == 0 || (item->key & (SLOTS - 1)) != slot ||
                !is_listed_once(cache, item))
                return false;
    return unchained == 0;
}

void check_get(struct cache *cache, int key) {
    const struct item *item = cache_get(cache, key);
    assert(!item || item == cache->newest);
    assert(repOK(cache));
}

void check_put(struct cache *cache, int key, int value) {
    cache_put(cache, key, value);
    assert(cache->newest->key == key);
    assert(repOK(cache));
}
