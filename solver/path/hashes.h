/* Hashes as variables of their own, and the lemmas that keep them functions. */
#pragma once

#include "solver/path/layers.h"

typedef struct Hashes Hashes;

Hashes *hashes_new(Terms *terms);
void hashes_free(Hashes *hashes);

/* The term with a variable in place of each outermost hash. */
Term hashes_rewrite(Hashes *hashes, Term term);

/* The same, and those hashes are in use until an undo to `depth` or less. */
Term hashes_assume(Hashes *hashes, Term term, size_t depth);
void hashes_undo(Hashes *hashes, size_t depth);
size_t hashes_count(const Hashes *hashes);

/* A condition that is true of the real hashes in use, and false in the solver's model; or 0. */
Term hashes_broken_lemma(Hashes *hashes, PathSolver *solver);
