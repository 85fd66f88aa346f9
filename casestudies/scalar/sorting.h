/* The input and the entry of every sorting program. Cell i of CELLS holds CELLS - i, and some cells
 * hold any number up to 2 * CELLS: the middle one of 300, three of 40, or all of any other count.
 */
#ifndef CELLS
#define CELLS 8
#endif

void sort(uint64_t *cells, uint64_t count);

void swap(uint64_t *cells, uint64_t i, uint64_t j) {
    uint64_t kept = cells[i];
    cells[i] = cells[j];
    cells[j] = kept;
}

uint64_t is_symbolic(uint64_t i) {
    if (CELLS == 300)
        return i == 150;
    if (CELLS == 40)
        return i == 5 || i == 10 || i == 20;
    return 1;
}

uint64_t main() {
    uint64_t *cells = malloc(CELLS * sizeof(uint64_t));
    for (uint64_t i = 0; i < CELLS; i = i + 1) {
        cells[i] = CELLS - i;
        if (is_symbolic(i))
            interval(cells + i, 0, 2 * CELLS, 1);
    }
    sort(cells, CELLS);
    return 0;
}
