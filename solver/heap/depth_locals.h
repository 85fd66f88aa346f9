/* What a function's locals hold along one path of the proof in depths.c. */
#pragma once

#include "solver/heap/symbolic_walk.h"

enum { NO_REGISTER = -1, MAX_COUNTERS = 3 };

/* Some bytes of a local. With no size, all of it. */
typedef struct {
    Symbolic place; /* Its `term` is what they hold, or 0. */
    uint32_t size;
} Write;

typedef enum {
    AIM_SURVEY, /* Only to see where the depths are kept. */
    AIM_STAYS_BAD,
    AIM_TURNS_BAD,
} Aim;

/* A path's `count` is that of its writes, and `marks` that of the heads which it has passed. Its
 * `number` is the depth of its bad entry, or 0. */
typedef struct {
    SymbolicWalk walk;
    const Function *function;
    const Instruction *test; /* Of a depth against the latch. */
    bool *is_inside,
        *is_head; /* By instruction: on a cycle with the test, and where each starts. */
    Term outside; /* The base of all that surely lies in none of the function's locals. */
    STACK(Write) writes;
    Aim aim;
    WalkedPath start;

    /* What the survey finds. */
    STACK(Write) loads; /* From the locals' arrays. */
    bool *stores_depth; /* By instruction: a number that comes from those. */
    Operand counters[MAX_COUNTERS];
    unsigned counter_count;
    Symbolic depths; /* Their place, but for the index. */
    Operand latch;

    /* The claim. Entries wait from `front`, or 0, to below `end`. */
    Operand front, end;
    uint64_t least; /* Of a latch that is set. */
    const Instruction *store;
} Proof;

Symbolic local_at(Proof *proof, const Instruction *allocation);
void add_local_write(Proof *proof, WalkedPath *path, Symbolic place, uint32_t size, Term value);
/* What a local holds, or 0. If that hangs on whether two indices are equal, `doubt` asks it. */
Term read_local(Proof *proof, const WalkedPath *path, Symbolic place, uint32_t size, Term *doubt);
Symbolic accessed_place(Proof *proof, WalkedPath *path, const Instruction *access);
/* A write through an unknown pointer could hit any entry. */
WalkStep write_local(Proof *proof, WalkedPath *path, Symbolic place, uint32_t size, Term value);
WalkStep step_local_load(Proof *proof, WalkedPath *path, const Instruction *load);
/* Only what is as wide as a depth, and aligned, is carried over. */
WalkStep step_local_copy(Proof *proof, WalkedPath *path, const Instruction *call);
WalkStep step_local_allocate(Proof *proof, WalkedPath *path, const Instruction *allocation);
