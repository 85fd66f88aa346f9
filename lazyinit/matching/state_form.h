/* A machine's state in two parts: a skeleton, which two states must share to match, and the terms
 * that fill its holes. */
#pragma once

#include "machine/run/machine.h"
#include "support/fingerprint.h"

/* What counts as the state. The globals and the input's objects always do. */
typedef struct {
    Address root;     /* One more object, or 0. */
    bool has_frames;  /* The calls in progress. Without them, every local has ended. */
    uint64_t context; /* Whatever else two states must agree on. */
} StateView;

typedef STACK(uint32_t) NumberList;

/* The term at a place in the store is, on this path, this simpler one. */
typedef struct {
    uint32_t at;
    Term term;
} Simplified;

typedef struct {
    Fingerprint skeleton;
    TermList scalars;
    NumberList objects; /* In canonical order. Ended ones count. */
    uint32_t reached;   /* So many of them, the first, are what the roots lead to. */
    uint32_t blocks;    /* The live heap objects that they lead to, */
    uint32_t strays;    /* and those that they do not, unless they are the caller's. */

    STACK(Simplified) simplified;

    NumberList places; /* By object: its place in `objects` plus 1, or 0. */
    STACK(uint8_t) bytes, tags;
    struct LiveRegisters *live_registers;
} StateForm;

/* A zeroed form can be taken into, and so can one that was taken before. */
void state_form_take(StateForm *form, const Machine *machine, StateView view);
void state_form_free(StateForm *form);

static inline bool state_form_reaches(const StateForm *form, uint32_t number) {
    return form->places.items[number] - 1 < form->reached;
}

/* Appends the objects whose addresses are constants in the term, and which a form renames. */
void term_objects(const Machine *machine, Term term, NumberList *objects);

/* The term with each variable that the facts settle replaced by its value. */
Term term_settled(const Machine *machine, Term term);
