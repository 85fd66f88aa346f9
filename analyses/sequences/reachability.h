/* Can calls build the input of a check's failure? */
#pragma once

#include "analyses/sequences/sequences.h"

typedef struct {
    Buildability answer;
    int scope;         /* That of the search. */
    Example *sequence; /* With BUILD_FOUND: a shortest one. */
    CheckResult owner; /* Of the spaces and terms. */
} Reachability;

/* By the functions that the program marks. Without steps that build this kind of input, or once
 * stop_reason is set, the answer is unsettled. */
void find_reachability(const Program *program, const Finitization *finitization,
                       const Settings *settings, const Example *input, Reachability *result);
void reachability_free(Reachability *result);

bool has_marked_steps(const Program *program);
