/* What the machine's callers and the reports both speak of. */
#pragma once

#include "machine/program.h"

/* A value that the program asks for while it runs. */
typedef enum {
    DRAW_INT,        /* lh_int */
    DRAW_BYTES,      /* lh_symbolic: one draw if it is 1, 2, 4 or 8 bytes, else one for each byte */
    DRAW_INTERVAL,   /* interval */
    DRAW_CHOICE,     /* lh_choose */
    DRAW_ALLOCATION, /* each malloc while allocations may fail: 1 if it fails */
} DrawKind;

typedef struct {
    const Function *function;
    Location location;
} CallSite;

/* Flags for each instruction of each function: coverage[function's index][instruction]. */
enum {
    COVERED_FALSE = 1,
    COVERED_TRUE = 2 /* on a branch */,
    COVERED_ENTRY = 4 /* on the first */
};
typedef uint8_t **Coverage;

Coverage coverage_new(const Program *program);
void coverage_free(Coverage coverage, const Program *program);
