/* --self-check: a plain search, with no pruning but symmetry, runs beside the real one. A
 * difference between the two is an internal error. */
#pragma once

#include "solver/heap/search.h"

/* The answer that was given for the search's input as it now is. */
void self_check_answer(Search *search, bool is_exact, Answer answer);
/* The completion that the search has just found. Every input that it stands for must be accepted.
 */
void self_check_completion(Search *search);
void self_check_free(struct SelfCheck *check);
