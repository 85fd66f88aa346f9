// C99's inline functions have their bodies, as helpers, invariants and entries.
// RUN: check %s --scope 2 --keep-going --json
// STATUS: 1
// JSON: failures.length = 1
// JSON: failures[0].entry = check_wrong
// JSON: entries.length = 2
#include <assert.h>

struct cell {
    int value;
};

inline int half(int n) {
    return n / 2;
}

inline int repOK(const struct cell *cell) {
    return half(cell->value) == 4;
}

inline void check_right(struct cell *cell) {
    assert(cell->value == 8 || cell->value == 9);
}

inline void check_wrong(struct cell *cell) {
    assert(cell->value == 8);
}
