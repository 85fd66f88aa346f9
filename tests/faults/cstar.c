// Options: --cstar
uint64_t strchr(uint64_t *cells, uint64_t at) {
    return *(cells + at);
}

uint64_t main(uint64_t argc, uint64_t *argv) {
    uint64_t *cells;
    cells = malloc(16);
    interval(cells, 0, 20, 5);
    if (strchr(cells, 0) + strchr(cells, 1) - 16 == 0 - 1)
        return 1 / 0; // fails: division-by-zero 0
    return 0;
}
