/* The free ranges of a 64-bit space, aligned, in order and never touching. With FAULTY, a request is
 * not rounded up. */
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>
#include <stdlib.h>

enum { ALIGNMENT = 16 };

struct extent {
    struct extent *next;
    uint64_t start, length;
};

struct space {
    struct extent *first;
    uint64_t total;
};

bool repOK(const struct space *space) {
    uint64_t total = 0, end = 0;
    for (const struct extent *e = space->first; e; e = e->next) {
        if (e->start <= end || e->start + e->length <= e->start || e->start % ALIGNMENT ||
            e->length % ALIGNMENT)
            return false;
        end = e->start + e->length;
        total += e->length;
    }
    return total == space->total;
}

void check_take(struct space *space, uint32_t request) {
#ifdef FAULTY
    uint64_t length = request;
#else
    uint64_t length = ((uint64_t)request + ALIGNMENT - 1) & -(uint64_t)ALIGNMENT;
#endif
    struct extent **link = &space->first;
    while (*link && (*link)->length < length)
        link = &(*link)->next;
    struct extent *found = *link;
    if (!found)
        return;
    found->start += length;
    found->length -= length;
    space->total -= length;
    if (!found->length) {
        *link = found->next;
        free(found);
    }
    assert(repOK(space));
}
