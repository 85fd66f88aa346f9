/* The key and all the cells are symbolic. */
#ifndef CELLS
#define CELLS 1000
#endif

uint64_t main() {
    uint64_t *cells = malloc((CELLS + 1) * sizeof(uint64_t));
    for (uint64_t i = 0; i <= CELLS; i = i + 1)
        interval(cells + i, 0, 2 * CELLS + 2, 1);
    uint64_t key = cells[CELLS];
    uint64_t place = 0;
    while (place < CELLS && cells[place] != key)
        place = place + 1;
    return place;
}
