// Constructors run before the invariant, and destructors before leaks are judged.
// RUN: check %s --scope 2 --entry check_sees_table
// RUN: check %s --scope 2 --entry check_last_weight
// STATUS: 1
// OUTPUT: [assertion]
// RUN: check %s --scope 2 --entry check_frees_table
// STATUS: 1
// OUTPUT: [invalid-free]
// OUTPUT: tear_down
// RUN: check %s --scope 2 --entry check_loses_table
// STATUS: 1
// OUTPUT: [leak]
// RUN: check %s --scope 2 --entry check_sees_table -DEXTRA=weights[2]=0
// STATUS: 1
// OUTPUT: [out-of-bounds]
// OUTPUT: set_up
// RUN: check %s --scope 2 --entry check_sees_table '-DEXTRA=rand()'
// STATUS: 3
// OUTPUT: a constructor that takes symbolic values
// RUN: check %s --scope 2 --entry check_section
// STATUS: 3
// OUTPUT: __start_
#include <assert.h>
#include <stdlib.h>

#ifndef EXTRA
#define EXTRA
#endif

struct item {
    int weight;
};

static int *weights;

__attribute__((constructor)) static void set_up(void) {
    weights = malloc(2 * sizeof *weights);
    weights[0] = 5;
    weights[1] = 9;
    EXTRA;
}

__attribute__((destructor)) static void tear_down(void) {
    free(weights);
}

int repOK(const struct item *item) {
    return !weights || item->weight == weights[0] || item->weight == weights[1];
}

void check_sees_table(struct item *item) {
    assert(item->weight % 4 == 1);
}

void check_last_weight(struct item *item) {
    assert(item->weight != 9);
}

void check_frees_table(void) {
    free(weights);
}

void check_loses_table(void) {
    weights = NULL;
}

__attribute__((section("plugins"), used)) static int plugin = 1;
extern int __start_plugins[] __attribute__((weak)), __stop_plugins[] __attribute__((weak));

void check_section(void) {
    for (int *at = __start_plugins; at < __stop_plugins; at++)
        assert(*at == 0);
}
