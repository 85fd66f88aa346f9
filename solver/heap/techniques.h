/* The heap solver's ways of searching less. None changes an answer, and each can be turned off. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TECHNIQUE_SYMMETRY,   /* Try one of the untouched objects, not each. */
    TECHNIQUE_SPLITTING,  /* Decide of a link only what the invariant asks about it. */
    TECHNIQUE_REJECTION,  /* Never take a side after which the invariant can only reject. */
    TECHNIQUE_EXITS,      /* Reject as soon as an error is counted or a flag is cleared. */
    TECHNIQUE_LOOKAHEAD,  /* Run the rest of the invariant past what is not yet decided. */
    TECHNIQUE_PHASES,     /* Let each later phase of a lookahead wait where it has got to. */
    TECHNIQUE_BOUNDS,     /* Forecast bounds on what a lookahead skips. */
    TECHNIQUE_FLOORS,     /* Prove by induction how low a stored height or size can be. */
    TECHNIQUE_DEPTHS,     /* Prove by induction that a worklist's entry is too deep already. */
    TECHNIQUE_STACKS,     /* Look ahead to the entries that wait in an explicit stack. */
    TECHNIQUE_ALIASES,    /* Refute in one look that a link leads to any object met before. */
    TECHNIQUE_TACTICS,    /* Decide links in the order that does best on small inputs. */
    TECHNIQUE_FOCUS,      /* Try to refute a query by the objects of its last decision alone. */
    TECHNIQUE_WITNESSES,  /* Answer from structures that earlier queries found. */
    TECHNIQUE_INDEX,      /* Where valid structures are few, list them once. */
    TECHNIQUE_PROJECTION, /* List only what differs in the shapes that queries are about. */
    TECHNIQUE_SUBTREES,   /* Skip calls on untouched subtrees: see solver/subtrees/. */
    TECHNIQUE_COUNT
} Technique;

typedef unsigned TechniqueSet; /* Bit t stands for technique t. */

extern const char *const technique_names[TECHNIQUE_COUNT];

static inline bool technique_in(TechniqueSet set, Technique technique) {
    return set >> technique & 1;
}

/* What `--disable all` turns off. The search that is left is the plain one. */
enum { ALL_PRUNING = ((1U << TECHNIQUE_COUNT) - 1) & ~(1U << TECHNIQUE_SYMMETRY) };

typedef struct {
    uint64_t work; /* In about the time of one instruction. */
    uint64_t gain; /* The forks, subtrees or searches that it has spared. */
} TechniqueCount;

typedef struct {
    uint64_t queries, cache_hits;
    uint64_t candidates; /* Partial structures that the search accepted or rejected. */
    double seconds;
    TechniqueCount techniques[TECHNIQUE_COUNT];
} HeapStatistics;
