/* From the C types, and a .fin file if there is one, to the input space of an entry. */
#pragma once

#include "frontend/frontend.h"
#include "machine/input/space.h"

enum { MAX_SCOPE = 10000 };

typedef struct {
    const char *fin_path;          /* Or NULL. */
    const char *const *invariants; /* Names that replace the .fin file's and the defaults. */
    size_t invariant_count;
    const char *driver; /* Replaces the .fin file's `driver` line, or NULL. */
} FinitizationOptions;

typedef struct Finitization Finitization;
typedef STACK(const Function *) FunctionList;

/* Reads and checks the rules once, for any entry and scope. NULL on error. */
Finitization *finitization_load(const Program *program, const Sources *sources,
                                const FinitizationOptions *options, Error *error);

/* finitization_load, with the file's text given. */
Finitization *finitization_read(const Program *program, const Sources *sources,
                                const FinitizationOptions *options, const char *text, Error *error);
void finitization_free(Finitization *finitization);

/* The function of that name, or with no name every check_* function, or else main. */
bool finitization_entries(const Finitization *finitization, const char *name, FunctionList *entries,
                          Error *error);

/* What `generate` and `solve` take as the entry: the function of that name, or else an invariant,
 * whose parameters are then the roots. NULL on error. */
const Function *finitization_structure_root(const Finitization *finitization, const char *name,
                                            Error *error);

/* NULL on error. If the rules leave no input at this scope, shapes[0].count is 0. */
InputSpace *finitization_space(const Finitization *finitization, const Function *entry, int scope,
                               Terms *terms, Error *error);
void input_space_free(InputSpace *space);

/* The rules and defaults in force for these entries, as a .fin file that gives the same spaces at
 * any scope. `scope` is the one that they are tried at. NULL on error; else free it. */
char *finitization_text(const Finitization *finitization, const FunctionList *entries, int scope,
                        Error *error);

/* For sequences of calls. */

/* Appends the functions with these names or, if there are none, those marked for the role. */
bool finitization_operations(const Finitization *finitization, CallRole role,
                             const char *const *names, size_t count, FunctionList *functions,
                             Error *error);

const FunctionList *finitization_invariants(const Finitization *finitization, bool *are_named);

/* The input of one call. It has no globals. The parameters with a bit in `given` are the caller's
 * business, and their fields mean nothing. A pointer that has no domain is an opaque scalar, which
 * keeps its `unsettled`. NULL on error.
 */
InputSpace *finitization_call_space(const Finitization *finitization, const Function *function,
                                    uint64_t given, int scope, Terms *terms, Error *error);
