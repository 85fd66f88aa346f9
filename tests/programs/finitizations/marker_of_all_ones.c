/* A marker with every bit set is a value like any other, also in the heap solver's witnesses. */
// RUN: check %s --scope 2 --json
// JSON: verdict = holds
// JSON: invalid_paths = 0
#include <assert.h>
#include <lazyheap.h>

#define GONE ((struct cell *)-1)

struct cell {
    struct cell *next;
};

struct cursor {
    struct cell *first, *current;
};

bool repOK(const struct cursor *cursor) {
    return (cursor->current == GONE || (cursor->current && cursor->current == cursor->first)) &&
           (!cursor->first || !cursor->first->next);
}

void check_current(struct cursor *cursor) {
    assert(cursor->current);
    assert(repOK(cursor));
}
