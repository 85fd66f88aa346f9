/* A short way for the commonest conditions: a variable against a constant or another variable. */
#pragma once

#include "solver/path/store.h"

typedef enum {
    SIMPLE_INSIDE,
    SIMPLE_OUTSIDE,
    SIMPLE_BELOW,
    SIMPLE_EQUAL,
    SIMPLE_DIFFERS
} SimpleKind;

/* x is inside or outside `interval`; x + offset <= y; x == y; x != y. */
typedef struct {
    Interval interval;
    IntVariable *x, *y;
    int offset;
    SimpleKind kind;
} Simple;

/* Whether the literal is simple, with its variables already read in the way that it needs. */
bool simple_decode(Store *store, Literal literal, Simple *simple);

void simple_negate(Simple *simple);
bool simple_holds(const Simple *simple);
bool simple_post(Store *store, const Simple *simple);

/* Tries to satisfy a condition that does not hold by moving the model alone, posting nothing.
 * Unless it says yes, the model stays as it was. */
Answer simple_probe(Store *store, const Simple *simple);
