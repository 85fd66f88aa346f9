/* The known witnesses that still fit the input, as a path goes on. There is a level for each
 * decision, holding what is left of the level before. Levels catch up with the input only when
 * asked. A level is complete if every valid completion of the input is among its witnesses. */
#pragma once

#include "solver/heap/match.h"

typedef struct {
    size_t log_size;
    uint64_t serial; /* Of the last record that it has seen. */
    size_t met_count;
    /* Its matches run from `first` to the top, and the level before has its own up to `start`. If
     * the decision ruled none out, the two share them. */
    size_t first, start;
    size_t first_owned; /* Of the blocks that it must free. */
    bool is_complete;
    /* The latest question, and where the readings of its matches begin. */
    uint32_t read_slot;  /* Or NO_SLOT. */
    Term read_condition; /* Or 0. */
    size_t first_reading;
} Level;

typedef struct {
    const Input *input;
    bool is_exact;
    WitnessCheck check;
    STACK(Level) levels;
    MatchList matches;
    /* What each match says to its level's question. A pass over an index waits mostly for memory,
     * and this spares the passes for the answer and for each choice that follows. */
    ValueList readings;
    Arena owned;
} WitnessCache;

void witness_cache_init(WitnessCache *cache, const HeapContext *context, const Input *input,
                        bool is_exact);
void witness_cache_free(WitnessCache *cache);

void witness_cache_forget(WitnessCache *cache);

/* Starts again from all the valid inputs. It takes over the witnesses. */
void witness_cache_adopt_index(WitnessCache *cache, Witness **witnesses, size_t count);

/* Call this before any of those below. */
void witness_cache_catch_up(WitnessCache *cache);

/* Takes over a witness that extends the input as it was when the levels last caught up. */
void witness_cache_add(WitnessCache *cache, Witness *witness);

static inline size_t witness_cache_size(const WitnessCache *cache) {
    return cache->matches.count - TOP(cache->levels).first;
}

static inline bool witness_cache_is_complete(const WitnessCache *cache) {
    return TOP(cache->levels).is_complete;
}

/* These answer ANSWER_UNKNOWN where only a search can tell. */
Answer witness_cache_check(WitnessCache *cache, Term extra /* a further condition, or 0 */);

/* These two require that the input as it is has a valid completion. They fill in only those answers
 * that are unknown. */
void witness_cache_check_link(WitnessCache *cache, uint32_t slot, const Address *values,
                              size_t count, Answer *answers);
void witness_cache_check_condition(WitnessCache *cache, Term condition, Answer answers[2]);

/* The condition's value, if the cache is complete and every witness plainly gives it that one. */
Answer witness_cache_agreed_side(WitnessCache *cache, Term condition);
/* Likewise for a link. */
bool witness_cache_agreed_link(WitnessCache *cache, uint32_t slot, Address *value);
