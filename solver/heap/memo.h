/* Yes-or-no answers by 128-bit fingerprint. The table has a bound, and empties when it is full. */
#pragma once

#include "solver/path/path_solver.h"
#include "support/fingerprint.h"

typedef struct {
    Fingerprint *entries; /* The two lowest bits of `high` hold the answer, and are 0 if empty. */
    size_t count, capacity;
} Memo;

/* ANSWER_UNKNOWN if there is none. */
Answer memo_find(const Memo *memo, Fingerprint key);

/* An unknown answer is not kept. */
void memo_put(Memo *memo, Fingerprint key, Answer answer);

void memo_free(Memo *memo);
