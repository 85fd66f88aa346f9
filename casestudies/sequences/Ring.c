/* A double-ended ring that grows and shrinks, beside a plain array. It has no invariant. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 8 };

static struct {
    int *slots;
    size_t room, front, length;
} ring;

static int model[MOST];

static int *slot(size_t index) {
    return &ring.slots[(ring.front + index) & (ring.room - 1)];
}

static void resize(size_t room) {
    int *slots = calloc(room, sizeof *slots);
    for (size_t i = 0; i < ring.length; i++)
        slots[i] = *slot(i);
    free(ring.slots);
    ring.slots = slots;
    ring.room = room;
    ring.front = 0;
}

LH_INIT void start(void) {
    resize(2);
}

LH_STEP void put(bool at_front, int item) {
    lh_assume(ring.length < MOST);
    if (ring.length == ring.room)
        resize(2 * ring.room);
    if (at_front) {
        ring.front = (ring.front - 1) & (ring.room - 1);
        memmove(model + 1, model, ring.length * sizeof *model);
    }
    size_t index = at_front ? 0 : ring.length;
    *slot(index) = model[index] = item;
    ring.length++;
}

LH_STEP void take(bool at_front) {
    lh_assume(ring.length > 0);
    size_t index = at_front ? 0 : ring.length - 1;
    assert(*slot(index) == model[index]);
    ring.length--;
    if (at_front) {
        ring.front = (ring.front + 1) & (ring.room - 1);
        memmove(model, model + 1, ring.length * sizeof *model);
    }
    if (ring.room > 2 && 4 * ring.length <= ring.room)
        resize(ring.room / 2);
}

LH_DONE void finish(void) {
    free(ring.slots);
}
