// RUN: check %s --scope 2 --fin %S/void_chain.fin --entry check_short
// STATUS: 1
// OUTPUT: 2 pool objects
// RUN: check %s --scope 2 --fin %S/void_chain.fin --entry check_first
// OUTPUT: pool cell = 2
// OUTPUT: *head is an object of its own
#include <assert.h>
#include <stdbool.h>

struct cell {
    void *next;
};

static int length(const struct cell *cell) {
    return cell ? 1 + length(cell->next) : 0;
}

bool repOK(const struct cell *cell) {
    return length(cell) >= 0;
}

void check_short(struct cell **head) {
    assert(length(*head) < 3);
}

void check_first(struct cell **head) {
    assert(length(*head) <= 3);
}
