/* A branch's region is what lies between it and its join: the first instruction that every run from
 * it must reach, doomed runs aside. */
#pragma once

#include "machine/program/effects.h"
#include "machine/program/rejection.h"

/* A register that keeps its value unless this branch on it can take this side. */
typedef struct {
    uint32_t at;
    bool side;
} Latch;

typedef struct Region {
    bool is_doomed; /* No run from the branch can accept. Nothing else is then set. */
    uint32_t join;  /* The function's length if the region runs to its end. */
    uint32_t *assigned, assigned_count; /* Registers. */
    const bool *is_used;                /* By register: read or assigned. */
    const Instruction **loads;          /* Those through registers that it does not assign. */
    uint32_t load_count;
    Effects effects;
    /* Or NULL: another region from the same branch, which ends where a loop pops the entry that is
     * now uppermost in its stack. It applies if `top` is above `bottom`, as signed numbers. */
    const struct Region *to_pop;
    /* In such a region; the first two also in one that only adds to a queue, whose end is `top`. */
    Operand top;
    unsigned top_width;
    Operand bottom;
    bool has_entry_at_bottom; /* As in `while (top >= 0)`. Then it applies there too. */
    unsigned latch_count;
    Latch *latches;
} Region;

/* As function_successors, but without doomed ways. The function's length stands for leaving it. */
unsigned live_successors(const Program *program, const Function *function, const Outcomes *doomed,
                         uint32_t at, uint32_t successors[2]);

/* Sets the effects and the assigned registers. For `top`, see effects_of_region. */
void region_describe(Region *region, EffectTable *table, const Function *function,
                     const bool *inside, uint32_t start, int32_t top);

/* Of the branch at `start`. With `to_end`, the region is all the rest of the call. */
const Region *region_new(EffectTable *table, const Function *function, const Outcomes *doomed,
                         uint32_t start, bool to_end);

/* The join alone, where only the runs that abort count as doomed. */
uint32_t branch_join(const Program *program, const Function *function, uint32_t start);
