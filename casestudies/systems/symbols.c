/* Names of up to `scope` characters, interned in four slots. With FAULTY, a name takes its first
 * slot even if another has it. */
#include "hash_functions.h"

#include <assert.h>
#include <string.h>

enum { SLOTS = 4 };

static const char *intern(const char *slots[], const char *name) {
    uint32_t slot = HASH(name) % SLOTS;
#ifndef FAULTY
    while (slots[slot] && strcmp(slots[slot], name) != 0)
        slot = (slot + 1) % SLOTS;
#endif
    if (!slots[slot])
        slots[slot] = name;
    return slots[slot];
}

void check_intern(const char *a, const char *b, const char *c) {
    const char *slots[SLOTS] = {0};
    const char *first = intern(slots, a);
    intern(slots, b);
    assert((intern(slots, c) == first) == (strcmp(a, c) == 0));
}
