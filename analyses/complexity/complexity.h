/* The worst cost at each of a range of sizes. Each size is a search of its own, whose first samples
 * follow the guides that did best at the sizes before it. */
#pragma once

#include "analyses/complexity/fit.h"
#include "analyses/complexity/guide.h"
#include "support/error.h"

typedef struct {
    int first, last, step;
} Sizes;

/* "10", "1..10" or "5..50:5". */
bool sizes_parse(const char *text, Sizes *sizes, Error *error);

typedef struct {
    int size;
    double cost;
    bool is_exact;        /* Otherwise it is a lower bound. */
    uint32_t max_objects; /* If not 0, its inputs were limited, and the fit leaves it out. */
    uint64_t samples;
    double seconds;
} ComplexityPoint;

/* A zeroed one has measured nothing. */
typedef struct {
    STACK(ComplexityPoint) points; /* Sizes at which no path was drawn have none. */
    Guide champions[MAX_GUIDE_HISTORY + 1], challengers[MAX_GUIDE_HISTORY + 1];
} Complexity;

/* Runs a new sampler until it stops. The context is a Complexity. */
void complexity_search(void *context, Sampler *sampler);

/* Adds the point of a search that has stopped, and learns from it. Sizes must ascend. */
void complexity_add(Complexity *complexity, const Sampler *sampler);

Fits complexity_fit(const Complexity *complexity);
void complexity_free(Complexity *complexity);
