/* Places in code that a macro makes point into the macro. */
#include "macros.h"

DEFINE_LIST(ints, unsigned char)

int repOK(struct ints *list) {
    return ints_is_short(list);
}

// RUN: check %s --entry second --scope 2 --json
// STATUS: 1
// JSON: failures[0].line = 13
// JSON: failures[0].expanded_from.line = 4
// JSON: failures[0].calls[1].line = 19
// RUN: check %s --entry second --scope 2
// STATUS: 1
// OUTPUT: return NEXT(list)->key;
void second(struct ints *list) {
    ints_second(list);
}

// RUN: check %s --entry sign --scope 2
// OUTPUT: macros.h:19: this line of ints_sign is never reached (expanded from
void sign(struct ints *list) {
    ints_sign(list);
}

// RUN: check %s --entry positive --scope 2 --json
// STATUS: 1
// JSON: failures[0].line = 32
// JSON: failures[0].expanded_from.line = 34
void positive(struct ints *list) {
    if (list)
        REQUIRE_POSITIVE(list);
}

// RUN: check %s --entry grow --scope 2 --json
// STATUS: 1
// JSON: failures[0].expanded_from = (no such key)
// JSON: failures[0].rejection.line = 24
// JSON: failures[0].rejection.condition = --room < 0
void grow(struct ints *list) {
    struct ints head = {0, list};
    assert(repOK(&head));
}

// A macro that is only an expression tells less than the line that uses it.
// RUN: check %s --entry skip --scope 2 --json
// STATUS: 1
// JSON: failures[0].line = 52
int skip(struct ints *list) {
    return NEXT(list) != 0;
}
