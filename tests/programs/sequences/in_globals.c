/* An allocator in a byte array, with no start, beside a model. Its links are unaligned pointers. */
// RUN: explore %s --json
// JSON: closed = true
//
// RUN: explore %s -DFAULT
// STATUS: 1
// OUTPUT: assertion `cell != held[i]` failed
// OUTPUT: Shortest sequence (4 steps)
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

enum { CELL = 9, CELLS = 2 };
static char arena[CELL * CELLS], *free_cells, *held[CELLS];
static int used;

LH_STEP void take(unsigned slot) {
    lh_assume(slot < CELLS && !held[slot]);
    char *cell = free_cells ? free_cells : arena + CELL * used++;
#ifdef FAULT
    if (free_cells && used > 1)
#else
    if (free_cells)
#endif
        memcpy(&free_cells, cell + 1, sizeof cell);
    for (int i = 0; i < CELLS; i++)
        assert(cell != held[i]);
    held[slot] = cell;
}

LH_STEP void give_back(unsigned slot) {
    lh_assume(slot < CELLS && held[slot]);
    memcpy(held[slot] + 1, &free_cells, sizeof free_cells);
    free_cells = held[slot];
    held[slot] = NULL;
}
