/* Numbers in pointers are shown as numbers, and the solvers' counts only on request. */
#include <assert.h>
#include <stdint.h>

struct entry {
    void *small, *large, *negative;
    struct entry *tagged;
};

static struct entry entry;

// RUN: check %s --scope 1
// STATUS: 1
// OUTPUT: small = 3 (was null), large = 1000 (was null), negative = -1 (was null)
// OUTPUT: tagged = null + 1
// ABSENT: queries
// RUN: check %s --scope 1 --statistics
// STATUS: 1
// OUTPUT: queries:
int main(void) {
    entry = (struct entry){(void *)3, (void *)1000, (void *)(intptr_t)-1, (struct entry *)1};
    assert(!entry.small);
}
