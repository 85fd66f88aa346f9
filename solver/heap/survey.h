/* What a static analysis has found out about the invariants of one entry. It takes milliseconds, so
 * it is made only when a search asks for it. */
#pragma once

#include "machine/program/phase_starts.h"
#include "machine/run/forecast.h"
#include "solver/heap/address_uses.h"
#include "solver/heap/context.h"
#include "solver/heap/floors.h"
#include "solver/heap/tactic.h"

typedef struct Survey {
    Arena *arena;
    const Program *program; /* With early exits. NULL until it is made. */
    PhaseStarts phases;     /* Or zeroed. */
    Forecaster *forecaster; /* Or NULL. */
    Tactic tactic;          /* The winner of the latest race. */
    /* By function and set of doomed results, each made when it is first wanted. NULL itself if the
     * invariants may write to the input. */
    const Floor **floors;
    AddressUses address_uses; /* As the searches meet them. */
    unsigned users;
    uint64_t earned; /* The searches' work that pays for forecasts. */
} Survey;

Survey *survey_new(Arena *arena);

/* Whether any technique that needs it is on. */
bool survey_is_of_use(const HeapContext *context);
/* The context's, which is made now if it has not been. */
Survey *survey_acquire(const HeapContext *context);
/* Of a function of the survey's program, in a call whose caller rejects these results; or NULL. */
const Floor *survey_floor(const HeapContext *context, const Function *function,
                          Outcomes doomed_results);
/* It may be NULL. */
void survey_release(Survey *survey);
