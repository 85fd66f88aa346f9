/* Which memory a piece of code may write, in terms of the registers that it starts with. */
#pragma once

#include "machine/program/program.h"

enum { MAX_EFFECTS = 24 };

/* The bytes at base + offset or, if indirect, at *(base + via) + offset. */
typedef struct {
    bool is_constant; /* Then `base` is an address, else a register. */
    bool is_indirect;
    bool is_optional; /* The register may hold no address yet. */
    uint32_t size;    /* 0 for anywhere in the object. */
    uint64_t base, via, offset;
} Effect;

typedef struct {
    bool is_wild; /* It may write anywhere. */
    unsigned count;
    Effect items[MAX_EFFECTS];
} Effects;

/* What is known so far of the functions' effects. Set the first two fields and zero the rest. */
typedef struct {
    const Program *program;
    Arena *arena;
    struct Summary *summaries;
} EffectTable;

/* Of the instructions marked `inside`, entered at the branch `start`. Sets is_assigned[r] for each
 * register r that they assign. Writes to objects that they make themselves are left out. */
void effects_of_region(EffectTable *table, const Function *function, const bool *inside,
                       uint32_t start, bool *is_assigned, Effects *effects);
