/* Which code has run. */
#pragma once

#include "machine/program/program.h"

/* Flags for each instruction of each function: coverage[function's index][instruction]. */
enum {
    COVERED_FALSE = 1,
    COVERED_TRUE = 2 /* on a branch */,
    COVERED_ENTRY = 4 /* on the first */
};
typedef uint8_t **Coverage;

Coverage coverage_new(const Program *program);
void coverage_free(Coverage coverage, const Program *program);
