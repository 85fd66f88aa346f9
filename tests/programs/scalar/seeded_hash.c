/* The seed is made after the arguments and before the nodes' keys, yet equal keys hash alike. */
// RUN: check %s --scope 2
// OUTPUT: 14 paths in
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>

enum { BUCKETS = 2 };

struct point {
    struct point *next;
    uint32_t x, y;
};

struct table {
    struct point *buckets[BUCKETS];
    uint32_t seed;
};

static unsigned bucket_of(const struct table *table, uint32_t x, uint32_t y) {
    uint32_t hash = (table->seed ^ x) * 0x9e3779b1;
    return (hash ^ y) * 0x85ebca6b >> 16 & (BUCKETS - 1);
}

bool repOK(const struct table *table) {
    lh_set seen = {0};
    for (unsigned i = 0; i < BUCKETS; i++)
        for (const struct point *p = table->buckets[i]; p; p = p->next)
            if (!lh_set_add(&seen, p) || bucket_of(table, p->x, p->y) != i)
                return false;
    return true;
}

void check_other_bucket(const struct table *table, uint32_t x, uint32_t y) {
    for (const struct point *p = table->buckets[!bucket_of(table, x, y)]; p; p = p->next)
        assert(p->x != x || p->y != y);
}
