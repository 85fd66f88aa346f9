/* A witness laid over a partial input: each object met has a counterpart in the witness. */
#pragma once

#include "solver/heap/memo.h"
#include "solver/heap/witness.h"

typedef struct {
    const Witness *witness;
    /* If not 0: the log's first `refuted_size` records, the last with this serial, rule it out. */
    uint64_t refuted_serial;
    uint32_t refuted_size;
    uint16_t misses; /* How often it has been solved in vain since that was last looked into. */
    /* By position among the objects met. Going deeper only writes past what shallower paths use, so
     * one match serves a whole subtree. It has room for all the witness's objects. */
    uint16_t counterparts[];
} Match;

/* For a witness that extends the input, of whose objects the first `met_count` were met before. */
Match *match_new(const Witness *witness, const Input *input, size_t met_count);

/* The witness's counterpart of a slot of an object that has been met. */
static inline HeldSlot match_slot(const Match *match, const Input *input, uint32_t slot) {
    const InputObject *objects = input->layout->objects.items;
    uint32_t holder = input->layout->slots.items[slot].holder;
    uint32_t counterpart = match->counterparts[input->position[holder]];
    return (HeldSlot){counterpart,
                      objects[counterpart].first_slot + slot - objects[holder].first_slot};
}

/* What the witness has there. */
static inline Value match_value(const Match *match, const Input *input, uint32_t slot) {
    return witness_value(match->witness, input->layout, match_slot(match, input, slot));
}

static inline bool match_is_refuted(const Match *match, const Input *input) {
    return match->refuted_size && match->refuted_size <= input->log.count &&
           input->log.items[match->refuted_size - 1].serial == match->refuted_serial;
}

/* The position of the object that has this counterpart, or `met_count` if none has. */
static inline size_t match_position(const Match *match, size_t met_count, uint32_t counterpart) {
    /* At most one has. With no early exit, the loop is done on vectors. */
    uint16_t distance = 0, left = (uint16_t)met_count;
    for (size_t position = 0; position < met_count; position++, left--)
        distance |= match->counterparts[position] == (uint16_t)counterpart ? left : 0;
    return met_count - distance;
}

typedef STACK(Match *) MatchList;

/* The witness leaves a link open, and the input points it at `object`, which is fresh if its
 * position is not below `met_count`. Returns whether the witness allows that, and appends to
 * `extended`, if it is not NULL, each new way to lay it. Sets `is_unsure` if there may be more
 * ways. */
bool match_open_link(const Match *match, const Input *input, size_t met_count, uint32_t slot,
                     uint32_t object, MatchList *extended, bool *is_unsure);

enum { FEW_VARIABLES = 4 };

/* A condition as it was last renamed. Neighbours in a listing mostly rename it alike. */
typedef struct {
    Term condition, renamed, negation;
    Term fixed;       /* The term that it gives one value, or 0. */
    uint32_t literal; /* Where the last witness had it. */
    uint32_t count;   /* Of the slots that it took, of which only a few are kept. */
    uint32_t slots[FEW_VARIABLES];
    Value values[FEW_VARIABLES];
} LastRenaming;

typedef struct {
    Term condition;
    PathMark before;
} Posted;

/* Asks whether witnesses agree with the input's conditions on scalars. */
typedef struct {
    const Input *input;
    PathSolver *path;
    STACK(Posted) posted; /* What `path` has now, which the next witness mostly begins with too. */
    Memo memo;
    Memo culprits;        /* Single literals that some conditions of the input contradict. */
    BackOff blaming;      /* The search for those. */
    bool has_met_culprit; /* Since the last one. */
    STACK(Term) conditions;
    LastRenaming last;
} WitnessCheck;

void witness_check_init(WitnessCheck *check, const HeapContext *context, const Input *input);
void witness_check_free(WitnessCheck *check);

/* ANSWER_YES or ANSWER_NO if the witness plainly has the condition true or false. */
Answer witness_check_by_form(WitnessCheck *check, const Match *match, Term condition);

/* Whether the witness can satisfy the input's conditions and `extra`, which may be 0. Those must be
 * satisfiable by themselves. */
Answer witness_check_by_solving(WitnessCheck *check, Match *match, Term extra);
