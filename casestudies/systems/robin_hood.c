/* Robin Hood hashing in eight slots, each of which stores how far its key is from home. With
 * FAULTY, a key that has come further does not take the place of one that is nearer. */
#include "hash_functions.h"

#include <assert.h>
#include <lazyheap.h>

enum { SLOTS = 8 };

struct slot {
    uint64_t key;
    uint8_t probes; /* 0 if the slot is empty. */
};

struct table {
    struct slot slots[SLOTS];
};

static int count(const struct table *table) {
    int taken = 0;
    for (int i = 0; i < SLOTS; i++)
        if (table->slots[i].probes)
            taken++;
    return taken;
}

bool repOK(const struct table *table) {
    if (count(table) > lh_scope())
        return false;
    for (unsigned i = 0; i < SLOTS; i++) {
        const struct slot *slot = &table->slots[i];
        if (!slot->probes)
            continue;
        if (slot->probes > table->slots[(i - 1) % SLOTS].probes + 1 ||
            (HASH(slot->key) + slot->probes - 1) % SLOTS != i)
            return false;
        for (unsigned j = 0; j < i; j++)
            if (table->slots[j].probes && table->slots[j].key == slot->key)
                return false;
    }
    return true;
}

void check_insert(struct table *table, uint64_t key) {
    lh_assume(count(table) < lh_scope());
    struct slot carried = {key, 1};
    unsigned at = HASH(key) % SLOTS;
    for (; table->slots[at].probes; at = (at + 1) % SLOTS, carried.probes++) {
        struct slot resident = table->slots[at];
        if (resident.key == carried.key)
            return;
#ifndef FAULTY
        if (resident.probes < carried.probes) {
            table->slots[at] = carried;
            carried = resident;
        }
#endif
    }
    table->slots[at] = carried;
    assert(repOK(table));
}
