/* The known witnesses that still fit the input, as a path goes on. There is a level for each
 * decision, holding what is left of the level before. Levels catch up with the input only when
 * asked. A level is complete if every valid completion of the input is among its witnesses. */
#pragma once

#include "solver/heap/match.h"

typedef struct {
    size_t log_size;
    uint64_t serial; /* Of the last record that it has seen. */
    size_t met_count;
    size_t first;       /* Its matches run from here to the next level's. */
    size_t first_owned; /* Likewise the blocks that it must free. */
    bool is_complete;
} Level;

typedef struct {
    const Input *input;
    bool is_exact;
    Referee referee;
    STACK(Level) levels;
    MatchList matches;
    Arena owned;
    ValueList proposals; /* Scratch space. */
} Survivors;

void survivors_init(Survivors *survivors, const HeapContext *context, const Input *input,
                    bool is_exact);
void survivors_free(Survivors *survivors);

void survivors_forget(Survivors *survivors);

/* Starts again from all the valid inputs. It takes over the witnesses. */
void survivors_adopt_index(Survivors *survivors, Witness **witnesses, size_t count);

/* Call this before any of those below. */
void survivors_catch_up(Survivors *survivors);

/* Takes over a witness that extends the input as it was when the levels last caught up. */
void survivors_add(Survivors *survivors, Witness *witness);

/* These answer ANSWER_UNKNOWN where only a search can tell. */
Answer survivors_check(Survivors *survivors, Term extra /* a further condition, or 0 */);

/* These two require that the input as it is has a valid completion. They fill in only those answers
 * that are unknown. */
void survivors_check_link(Survivors *survivors, uint32_t slot, const Address *values, size_t count,
                          Answer *answers);
void survivors_check_condition(Survivors *survivors, Term condition, Answer answers[2]);
