/* An attempt that keeps finding nothing is made ever more rarely. */
#pragma once

#include "support/tuning.h"

#include <stdbool.h>

typedef struct {
    uint16_t misses, rest;
} BackOff;

static inline void note_outcome(BackOff *back_off, bool has_paid) {
    back_off->misses =
        has_paid ? 0 : (uint16_t)(back_off->misses + (back_off->misses < tuning.lookahead_rest));
    back_off->rest = back_off->misses > tuning.lookahead_patience
                         ? (uint16_t)(back_off->misses - tuning.lookahead_patience)
                         : 0;
}

static inline bool is_resting(BackOff *back_off) {
    if (!back_off->rest)
        return false;
    back_off->rest--;
    return true;
}
