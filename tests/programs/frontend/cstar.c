// RUN: check %s --cstar --scope 1 --json
// STATUS: 1
// JSON: failures[0].kind = division-by-zero
// JSON: failures[0].line = 19
uint64_t UINT64_MAX;

uint64_t *strchr(uint64_t *cells, uint64_t index) {
    return cells + index;
}

uint64_t main(uint64_t argc, uint64_t *argv) {
    uint64_t *cells;
    UINT64_MAX = -1;
    cells = malloc(2 * 8);
    interval(strchr(cells, 1), 0, 20, 5);
    if (*cells != 0)
        return 1 / 0;
    if (declared_later(*(cells + 1) + UINT64_MAX))
        return 1 / 0;
    return 0;
}

int declared_later(uint64_t n) {
    return n == 14;
}
