/* One look ahead, which lookahead.c runs on one machine and phases.c spreads over several. */
#pragma once

#include "solver/heap/search_steps.h"

typedef struct {
    Search *search;
    uint32_t focus;         /* The object whose link is about to be decided, or NO_OBJECT. */
    bool hands_over;        /* It ends at the start of a phase that has a machine of its own. */
    bool notes_phases;      /* Those whose start it comes to. */
    LaterPhase *last_phase; /* Of those, or NULL. */
    Term proposal;
    Term first_open;          /* The first condition that it could not settle. */
    uint32_t link;            /* Or NO_SLOT: the first that hides a latch. */
    Term on_the_way;          /* Or 0: a condition before it, on which the latch may depend too. */
    uint64_t branches_at_gap; /* The count of symbolic branches when code was last skipped. */
    /* The latest call that recursed over what is havocked, with nothing open since; or NULL. */
    const Instruction *blind_call;
    uint32_t blind_depth;
    bool loops_blindly; /* The one before it was the same. */

    /* Of the condition being weighed. */
    bool is_ripe, is_repeated;
    uint32_t holder, holder_count;
} Look;

/* lookahead.c */

/* Deals with the machine's event, skipping what is open. PROGRESS_OPEN ends the look. */
Progress look_past_event(Look *look);

/* Notes the machine's condition, which is open, as one that may be worth deciding first. */
void look_at_open_condition(Look *look);

/* Whether a part of a look has found anything, since the look stood as `before`. */
bool look_has_paid(const Look *look, const Look *before, Progress progress);

/* Runs the machine to the end of the look, and puts it back. */
Progress look_from_here(Look *look);

/* phases.c */

/* Like look_from_here, on the phase's machine, once that has caught up with the search. */
Progress look_in_phase(Look *look, LaterPhase *phase);

/* At EVENT_BREAKPOINT: whether another machine does the rest of the look. */
bool phase_takes_over(Look *look);

/* After a look in all phases has found nothing: looks again on one machine. A phase in which that
 * often finds more needs what an earlier one leaves in memory. */
Progress audit_phases(Search *search);
