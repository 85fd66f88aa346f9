#ifndef CELLS
#define CELLS 10
#endif

uint64_t main() {
    uint64_t *cells = malloc(CELLS * sizeof(uint64_t));
    for (uint64_t i = 0; i < CELLS; i = i + 1)
        interval(cells + i, 0, 2 * CELLS, 1);
    uint64_t least = cells[0];
    for (uint64_t i = 1; i < CELLS; i = i + 1)
        if (cells[i] < least)
            least = cells[i];
    uint64_t most = cells[0];
    for (uint64_t i = 1; i < CELLS; i = i + 1)
        if (cells[i] > most)
            most = cells[i];
    return most - least;
}
