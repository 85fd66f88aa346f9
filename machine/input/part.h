/* One of several parts of all inputs, which the start of an input's outline decides.
 *
 * The parts form a group. At certain turns of the outline, its hash so far picks one half of the
 * group, until a single part is left. So a listing of one part's inputs can drop half of what it
 * meets early on, half of the rest a little later, and so forth. */
#pragma once

#include "machine/input/outline.h"

enum { MAX_HALVINGS = 32 };

typedef struct {
    Outline outline;
    uint32_t index, count;        /* The first counts from 0. */
    uint32_t turns[MAX_HALVINGS]; /* Of the outline, before each halving. */
} InputPart;

typedef enum {
    PART_INSIDE,  /* So is every completion of the input. */
    PART_OUTSIDE, /* Likewise. */
    PART_OPEN,    /* It hangs on the link in outline.slot. */
} PartPlace;

PartPlace part_place(InputPart *part, const Input *input);

/* The same for all parts of one division. */
uint64_t part_division_hash(const InputPart *part, const Layout *layout);

/* It may be NULL. */
void part_free(InputPart *part);
