/* Induction over the rounds of a loop with its own stack or queue: see induction.c. */
#pragma once

#include "solver/heap/symbolic_walk.h"

enum { NO_REGISTER = -1, MAX_COUNTERS = 3, MAX_BAD_CONDITIONS = 5 };

/* Some bytes of a local. With no size, all of it. */
typedef struct {
    Symbolic place; /* Its `term` is what they hold, or 0. */
    uint32_t size;
} Write;

/* That no run accepts which comes to a head with a bad entry in a certain place. It has no padding.
 */
typedef struct {
    uint32_t head;
    Term array; /* The base of a local, or 0 for the proof's `holder`. */
    int32_t stride, offset;
    uint32_t index_width;
    Operand front, end; /* Entries wait from `front`, or 0, to below `end`. */
    int32_t has_end;    /* And at `end` itself. */
    int32_t kind, via;  /* Of its badness. These are the user's. */
} Claim;

/* A path's `count` is that of its writes, and `marks` that of the heads which it has passed. Once
 * the user has set its `number`, it must be shown not to accept. */
typedef struct Induction Induction;
struct Induction {
    SymbolicWalk walk;
    const Function *function;
    unsigned width; /* Of an entry. */
    Operand holder; /* A register that may hold one too, or NO_REGISTER. */
    /* Makes up a bad entry, sets the path's number, and leaves no condition 0 that is needed. */
    Symbolic (*make_bad)(Induction *, WalkedPath *, Claim, Term conditions[MAX_BAD_CONDITIONS]);
    /* Whether the entry is surely bad, in a way for which claim_holds. */
    bool (*is_doomed)(Induction *, WalkedPath *, Claim, Term entry);

    /* By instruction: in the loop, and where one of its cycles starts. */
    bool *is_inside, *is_head;
    Term outside; /* The base of all that surely lies in none of the function's locals. */
    STACK(Write) writes;
    size_t first_write; /* Of the innermost claim's paths. */
    STACK(Claim) assumed, refuted;
    Arena arena;

    /* What the survey finds. */
    bool is_surveying;
    WalkedPath start;
    STACK(Write) loads; /* From the locals' arrays. */
    Operand counters[MAX_COUNTERS];
    unsigned counter_count;
};

/* The fields from `function` to `is_doomed` must be set, and the rest zeroed. The loop is all
 * cycles through instruction `at`. Returns false if there is none that can be walked; it must be
 * freed even so. */
bool induction_init(Induction *induction, const Program *program, uint32_t at,
                    WalkStep (*step)(SymbolicWalk *, WalkedPath *, const Instruction *));
/* Returns its work. */
uint64_t induction_free(Induction *induction);

/* Follows each path from each head. The first time is the survey, in which none has a number. */
bool induction_holds(Induction *induction);

/* The user's step starts with this, and goes on with step_locals if it gives STEP_USUAL. */
WalkStep induction_arrive(Induction *induction, WalkedPath *path, const Instruction *instruction);

bool claim_holds(Induction *induction, Claim claim);
