// clang-format off
// RUN: check %s --scope 2 --entry listed --fin %S/fractions.fin --json
// JSON: paths = 4
// RUN: check %s --scope 2 --entry listed_and_wrong --fin %S/fractions.fin --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry pinned_by_path
// RUN: check %s --scope 2 --entry pinned_by_invariant
// RUN: check %s --scope 2 --entry free_float
// STATUS: 3
// OUTPUT: needs few values
// clang-format on
#include <assert.h>
#include <stdbool.h>

#define DOUBLING 2.25f

struct table {
    double load;
    float growth;
};

void listed(struct table *table) {
    assert((int)(table->load * 8 * table->growth) >= 3);
}

void listed_and_wrong(struct table *table) {
    assert(table->growth * 4 != 9);
}

void pinned_by_path(struct table *table) {
    if (table->load == 0.5 && table->growth == 3)
        assert(table->load * table->growth == 1.5);
}

struct set {
    float load;
};

bool repOK(const struct set *set) {
    return set->load == 0.75f;
}

void pinned_by_invariant(struct set *set) {
    assert((int)(set->load * 16) == 12);
}

double free_float(struct table *table) {
    return table->load * 2;
}
