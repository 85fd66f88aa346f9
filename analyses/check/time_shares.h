/* Keeps one entry from using up the timeout of all. Each entry is owed part of an equal share, and
 * a run may use all the time that is not owed to others. So nothing is cut short or run twice
 * unless the time is about to run out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    double *owed; /* To each entry, in seconds; NULL while there is no timeout. */
    double started, withheld;
} TimeShares;

/* Around each run of an entry. If its time runs out, stop_reason is set only until the end. */
void time_shares_begin(TimeShares *shares, size_t entry);
void time_shares_end(TimeShares *shares, size_t entry, bool is_over);

void time_shares_free(TimeShares *shares);
