/* The functions that sequences are made of, and how each gets the structure and its other inputs.
 */
#pragma once

#include "analyses/sequences/sequences.h"

typedef struct {
    const Function *function;
    CallRole role;
    Passing passing;
    size_t home_parameter;  /* With `passing`: which one gets the structure. */
    bool returns_structure; /* Of a start. */
    uint64_t members;       /* A bit for each LH_MEMBER parameter. */
    /* The other parameters, and the invariants that are assumed of them. NULL for an invariant. */
    const InputSpace *space;
} Operation;

typedef struct {
    const Program *program;
    STACK(Operation) operations; /* In the order of their roles. */
    /* The caller's variable, which is the structure or points to it. NULL if it lies in globals. */
    const Shape *home;
    bool passes_home; /* Some step gets its address, so that it can hold null for "empty". */
    bool takes_members;
    InputSpace *space; /* It has no input, and the bounds of them all. */
} Library;

/* The spaces that it makes go to `owner`, whose terms they use. Free it either way. */
bool library_load(Library *library, const Finitization *finitization,
                  const SequenceOptions *options, CheckResult *owner, Error *error);
void library_free(Library *library);

bool library_has(const Library *library, CallRole role);

/* How that parameter would get the structure, or PASS_NOTHING if it cannot. */
Passing passing_to(const Type *home, const Function *function, size_t parameter);

/* bounds.c: fills in the space's. */
void library_describe(Library *library, const Finitization *finitization,
                      const SequenceOptions *options);
