/* A guide says which way to go at a fork, by its place in the code and the last few forks before
 * it. None of that depends on the size, so a guide to one size's worst path serves the next. */
#pragma once

#include "analyses/sampling/sampler.h"

enum { MAX_GUIDE_HISTORY = 2, ADVICE_LAST = INT32_MAX };

typedef struct {
    uint64_t situation; /* A hash. A collision can only make a guide worse. */
    uint32_t index;     /* Of the choice, or ADVICE_LAST for the last, however many there are. */
} Advice;

/* A zeroed guide takes the first choice everywhere. */
typedef struct {
    unsigned history; /* How many earlier forks it looks at. */
    STACK(Advice) advice;
} Guide;

/* The guide gains advice for each new situation that the pilot meets. */
Pilot guide_pilot(Guide *guide);

/* Advises in each situation what the path did most often. */
Guide guide_from_path(unsigned history, const Tree *tree, const TurnList *path);

void guide_free(Guide *guide);
