/* Lists every valid input, a little at a time. If that finishes, no query needs a search again. */
#pragma once

#include "solver/heap/shared_listing.h"

typedef struct Index {
    const HeapContext *context;
    uint32_t max_pool_objects;
    bool is_exact;
    bool is_over; /* Handed over, or given up. */
    bool asked_scope;
    /* If not NULL, by shape: whether queries have asked about links to it. Inputs that differ only
     * in links to other shapes are then listed once. */
    bool *is_wanted;
    bool has_skipped; /* Some inputs, for that reason. */
    Input *input;
    Search *search;
    Listing listing;
    uint32_t turns;
    double yields[2]; /* Witnesses for each unit of work of late: with forecasts, and without. */
    SharedListing *shared; /* Or NULL. */
} Index;

void index_init(Index *index, const HeapContext *context, uint32_t max_pool_objects, bool is_exact);
void index_free(Index *index);

/* Says that queries are about this link. Returns true if what was listed so far is then not enough,
 * in which case the index starts again. */
bool index_want(Index *index, uint32_t slot);

/* Call it before a fork, and the two processes divide what is left of the work. */
void index_share(Index *index);

/* After a turn: if the first says yes, a forked process may call the second, which works for as
 * long as it can. That process need report nothing. */
bool index_can_get_help(Index *index);
void index_help(Index *index);

/* Works until its total effort is `work`. Returns true, once, when the listing is complete. The
 * caller then takes over its witnesses, and must be done with them before index_free. */
bool index_advance(Index *index, uint64_t work);
