/* Seeded random invariants over tests/programs/heap_solver/heap.h. They always end, and mean the
 * same to every compiler, but may follow a null pointer. */
#pragma once

#include <stdint.h>

/* A C file with invariant_0, invariant_1... To be freed. */
char *random_invariants(uint64_t seed, unsigned count);
