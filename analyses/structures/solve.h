/* Completes a partial structure to an input that the invariants accept. */
#pragma once

#include "analyses/structures/partial.h"
#include "lazyinit/findings.h"

typedef struct {
    Answer answer;    /* If it is unknown, the findings have a gap. */
    Example *witness; /* If it is yes. */
    char *reason;     /* If it is no. */
} Solution;

/* Returns false if the partial structure makes no sense for this program. Free the solution either
 * way. */
bool solve_partial(const Program *program, const InputSpace *space, Terms *terms,
                   const Settings *settings, const Partial *partial, Findings *findings,
                   Solution *solution, Error *error);
void solution_free(Solution *solution);
