/* In which order a search decides links and conditions. Each tactic finds the same completions. */
#pragma once

#include <stdbool.h>

typedef enum {
    PASS_REAL,
    /* Speculative, and deciding only some links: */
    PASS_LEVEL, /* those of the objects that were met when it began; */
    PASS_SPINE, /* each that it reads, until one leads to no new object; */
    PASS_LINK,  /* one. */
} PassKind;

typedef enum {
    TACTIC_PLAIN,
    TACTIC_AS_READ,
    TACTIC_LEVELS, /* All links of the objects met so far, before any of a new one. */
    TACTIC_SPINE,  /* As read until a link ends, and then by levels. */
    TACTIC_MIRROR, /* One link at a time: the last that is read. */
    TACTIC_LATE_AS_READ,
    TACTIC_LATE_LEVELS,
    TACTIC_COUNT,
    /* An input with too few objects for a race is large by its arrays, whose counts want forecasts.
     */
    UNRACED_TACTIC = TACTIC_LATE_AS_READ
} Tactic;

typedef struct {
    const char *name;
    PassKind first_pass;
    bool forecasts;
    bool is_late; /* It decides a condition only when a real run comes to it. */
    Tactic early; /* If so, the tactic that differs only in this. */
} TacticTraits;

extern const TacticTraits tactics[TACTIC_COUNT];
