/* Checks one entry at one scope. */
#pragma once

#include "analyses/check/check.h"
#include "lazyinit/explorer.h"

typedef enum {
    WANT_NONE,
    WANT_INPUTS,      /* The invariants accept nothing. */
    WANT_RUNS,        /* Every run is assumed away. */
    WANT_POOL_INPUTS, /* No accepted input has an object of a pool. */
} Want;

typedef struct {
    Findings findings;
    Want want;    /* Why finding no failure would mean nothing. */
    Remark stall; /* If it was stopped: see stall_diagnose. */
    bool asked_scope, skips_calls;
    bool has_part; /* It is a shard that has some of the inputs, not some of the paths. */
    uint64_t shard_seal;
    bool is_cut_short; /* By max_runs. */
} ScopeRun;

/* Failures come with their smallest inputs. */
void scope_run(const CheckOptions *options, const InputSpace *space, CheckResult *result,
               ScopeRun *run);

/* Tries to show that no input of any size fails, by a run that skips calls on subtrees and gives up
 * wherever the number of objects matters. The space only has to have enough of them for the routes.
 */
bool holds_at_every_size(const CheckOptions *options, const InputSpace *space, CheckResult *result);
