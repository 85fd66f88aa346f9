/* Seeded random entries, finitizations and invariants over tests/programs/heap_solver/heap.h. The
 * invariants mean the same to every compiler, but may fault. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* What a file of them has after heap.h. */
extern const char RANDOM_INVARIANTS_PRELUDE[];

/* Writes entry_NUMBER to `code` and, unless `invariant` names one, an invariant. Returns the text
 * of their .fin file, to be freed. */
char *random_invariant(uint64_t seed, unsigned number, const char *invariant, FILE *code);
