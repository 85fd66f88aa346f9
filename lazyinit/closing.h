/* Closes an endless loop whose state, at the start of a round, is one that has been explored. */
#pragma once

#include "lazyinit/matching/matcher.h"

typedef struct {
    const Machine *machine; /* NULL if no loop is to be closed. */
    PathSolver *path;
    Matcher *matcher;
    STACK(uint32_t) rounds; /* By state: how many were over when it was met. */
    uint64_t looks, matches;
} Closing;

void closing_free(Closing *closing);

/* As the walk backtracks to where so many states had been met. */
void closing_undo(Closing *closing, uint32_t states);

/* The machine stands at the head of a loop after `rounds` rounds. `context` stands for those of the
 * loops around it. If an earlier state covers this one, returns true; otherwise it
 * may keep the state for later. */
bool closing_covers(Closing *closing, uint64_t context, uint32_t rounds);
