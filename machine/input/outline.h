/* An input's outline is what some of its links say, read in a fixed order from the roots. It does
 * not hang on the names of the objects, nor on the order in which the links were decided. */
#pragma once

#include "machine/input/input.h"

typedef enum {
    OUTLINE_OBJECT, /* It has come to a new one, `object`. */
    OUTLINE_OPEN,   /* It cannot go on until `slot` is decided. */
    OUTLINE_END,
} OutlineStep;

typedef struct {
    bool *has_field; /* By layout_first_slot: the links that it follows. It owns this. */
    bool is_by_levels, is_backwards;

    /* Of a reading. */
    uint64_t hash; /* Of all that has been read. */
    uint32_t object, slot;
    /* How often a new object has followed a link with none. Unlike the count of objects, that tells
     * how much has been said: balanced trees all begin alike. */
    uint32_t turns;
    bool has_missed; /* The last link led to no new object. */
    size_t next;     /* In `waiting`, when it is a queue. */
    STACK(uint32_t) waiting;
    STACK(bool) is_seen; /* By position among the objects met. */
} Outline;

void outline_begin(Outline *outline, const Input *input);
OutlineStep outline_next(Outline *outline, const Input *input);
void outline_free(Outline *outline);
