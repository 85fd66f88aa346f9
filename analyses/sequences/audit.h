/* Do the invariants accept a structure that no sequence builds? */
#pragma once

#include "analyses/sequences/library.h"

/* Sets the result's `audited`. Returns false if there is no invariant to audit. */
bool audit_prepare(const Library *library, const Finitization *finitization, SequenceResult *result,
                   Error *error);

/* Then sets its `audit` and `unbuilt`. */
void audit_invariants(const Library *library, const SequenceOptions *options,
                      SequenceResult *result);
