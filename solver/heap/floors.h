/* The least value of a number that a node stores, such as its height: see floors.c. */
#pragma once

#include "machine/input/layout.h"
#include "machine/program/rejection.h"

/* In a call that passes, the node that a register points at has at least `least` in a field. */
typedef struct {
    Operand home;
    const bool *is_void; /* Or NULL. By instruction: nothing is known of the register there. */
    int64_t offset;
    unsigned width; /* 0 if there is no floor. */
    bool is_signed;
    uint64_t least;
} Floor;

/* Whether no link leads to a global, which an invariant could write by its name. */
bool links_avoid_globals(const Layout *layout);

/* A call passes if it returns, within MAX_COUNTED_STEPS, and with none of the `failures`. Nothing
 * that the node leads to may be written meanwhile. Adds its steps to `work`. */
Floor find_floor(const Program *program, const Function *function, Outcomes failures, Arena *arena,
                 uint64_t *work);

/* The condition that a field's value is not below its floor. */
Term floor_condition(Terms *terms, const Floor *floor, Term value);
