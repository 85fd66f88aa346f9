/* A branch's region is what lies between it and its join: the first instruction that every run from
 * it must reach, doomed runs aside. */
#pragma once

#include "machine/program/effects.h"
#include "machine/program/rejection.h"

typedef struct {
    bool is_doomed; /* No run from the branch can accept. Nothing else is then set. */
    uint32_t join;  /* The function's length if the region runs to its end. */
    uint32_t *assigned, assigned_count; /* Registers. */
    Effects effects;
} Region;

/* Of the branch at `start`. With `to_end`, the region is all the rest of the call. */
const Region *region_new(EffectTable *table, const Function *function, const Outcomes *doomed,
                         uint32_t start, bool to_end);

/* The join alone, where only the runs that abort count as doomed. */
uint32_t branch_join(const Program *program, const Function *function, uint32_t start);
