/* An invariant that rejects a state which calls have built is explained too. */
#include <lazyheap.h>

struct counter {
    int count, limit;
};

bool repOK(const struct counter *counter) {
    return counter->count <= counter->limit;
}

LH_INIT void start(struct counter *counter) {
    counter->count = 0;
    counter->limit = 1;
}

// RUN: explore %s --steps 3
// STATUS: 1
// OUTPUT: repOK said no because `counter->count <= counter->limit` is false
// OUTPUT: reading counter.count = 2, last written in bump
// OUTPUT: reading counter.limit = 1, last written in start
LH_STEP void bump(struct counter *counter) {
    counter->count++;
}
