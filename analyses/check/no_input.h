/* Why an entry has no valid input, or none with an object of a pool. */
#pragma once

#include "analyses/check/check.h"
#include "lazyinit/explain/candidate.h"

typedef struct {
    Terms *terms;
    InputSpace *space; /* Or NULL if it cannot be made. */
    Furthest furthest;
    int larger_scope; /* One at which a valid input was found, or 0. */
} NoInput;

/* For an entry that has a `lack`. It mostly takes under a second. */
NoInput no_input_explain(const Program *program, const Finitization *finitization,
                         const Settings *settings, const EntryResult *entry);
void no_input_free(NoInput *no_input);
