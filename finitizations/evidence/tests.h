/* What the invariants test the input's pointers and enums for. A default domain takes in each such
 * value, and the invariants then say whether it is valid. */
#pragma once

#include "finitizations/language/rules.h"

typedef enum {
    TEST_CONSTANT, /* For `number`: a marker, null, or the address of a global. */
    TEST_RANGE,    /* An enum, for being at most or at least `number`. */
    TEST_SAMPLE,   /* For one of many numbers, of which `number` is an example. */
    TEST_PLACE,    /* For pointing `number` bytes into a `type`. */
    TEST_EQUAL,    /* For being equal to the pointer from `other`, whose markers it then shares. */
    TEST_TAG,      /* For the bits in `number`. */
    TEST_STRIPPED, /* It is used as an address once its tag is off. */
    TEST_DECODED,  /* It is shifted, as a number with a tag is. */
} TestKind;

struct ValueTest {
    const void *origin; /* As in flow.h. */
    TestKind kind;
    uint64_t number;
    const Type *type;
    const void *other;
};

/* Fills in the finitization's `tests`. */
void find_tests(Finitization *finitization);

/* Whether the invariant is sure to reject null for that parameter, whatever the rest of the input.
 */
bool rejects_null(const Finitization *finitization, const Function *invariant, size_t parameter);
