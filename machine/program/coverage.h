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

typedef struct {
    uint32_t line;
    bool is_reached;
} CoveredLine;

typedef struct {
    Location location;
    int ways; /* COVERED_FALSE and COVERED_TRUE. */
} CoveredBranch;

/* It leaves out dead code, and code that can only go on to fail an assertion. Which lines and
 * branches it lists does not depend on what has run. */
typedef struct {
    STACK(CoveredLine) lines; /* Ascending. */
    STACK(CoveredBranch) branches;
} FunctionCoverage;

/* Of the instructions whose `places` are in `file`. */
FunctionCoverage function_coverage(const Program *program, const Function *function,
                                   Coverage coverage, const Location *places,
                                   const SourceFile *file);
void function_coverage_free(FunctionCoverage *covered);

void coverage_add(Coverage sum, Coverage more, const Program *program);
