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
    bool asked_scope;
    uint64_t shard_seal;
} ScopeRun;

/* Failures come with their smallest inputs. */
void scope_run(const CheckOptions *options, const InputSpace *space, CheckResult *result,
               ScopeRun *run);
