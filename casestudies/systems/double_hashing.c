/* Open addressing in eight slots, with a second hash for the step. With FAULTY, a removal leaves no
 * tombstone. */
#include "hash_functions.h"

#include <assert.h>
#include <lazyheap.h>

enum { SLOTS = 8 };
enum state { EMPTY, USED, REMOVED };

struct table {
    enum state states[SLOTS];
    uint64_t keys[SLOTS];
};

static int find(const struct table *table, uint64_t key) {
    uint32_t slot = HASH(key) % SLOTS, step = HASH(key) >> 8 | 1;
    for (; table->states[slot] != EMPTY; slot = (slot + step) % SLOTS)
        if (table->states[slot] == USED && table->keys[slot] == key)
            return (int)slot;
    return -1;
}

bool repOK(const struct table *table) {
    int taken = 0;
    for (int i = 0; i < SLOTS; i++)
        if (table->states[i] != EMPTY && ++taken > lh_scope())
            return false;
    for (int i = 0; i < SLOTS; i++)
        if (table->states[i] == USED && find(table, table->keys[i]) != i)
            return false;
    return true;
}

void check_remove(struct table *table, uint64_t key) {
    int slot = find(table, key);
    if (slot < 0)
        return;
#ifdef FAULTY
    table->states[slot] = EMPTY;
#else
    table->states[slot] = REMOVED;
#endif
    assert(find(table, key) < 0 && repOK(table));
}
