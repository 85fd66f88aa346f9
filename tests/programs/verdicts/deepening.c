// With no --scope, scopes with no valid input are skipped.
// RUN: check %s --entry check_fails_late --json
// STATUS: 1
// JSON: failures[0].objects = 5
// RUN: check %s --entry check_holds --timeout 0.6
// OUTPUT: check_holds: holds up to scope
// RUN: check %s --entry check_scalars
// OUTPUT: holds for every size
// RUN: check %s --entry check_scope_matters --json
// STATUS: 1
// JSON: failures[0].scope = 4
#include "../../faults/list.h"

bool repOK_long(const struct list *list) {
    return repOK(list) && length(list) >= 3;
}

void check_fails_late(struct list *list) {
    assert(length(list) < 5);
}

void check_holds(struct list *list) {
    assert(length(list) >= 3);
}

void check_scalars(int x) {
    assert((x & 1) < 2);
}

void check_scope_matters(void) {
    assert(lh_scope() < 4);
}
