/* What a walk over paths or structures has found so far. */
#pragma once

#include "lazyinit/example.h"
#include "lazyinit/explain/explanation.h"
#include "lazyinit/settings.h"
#include "solver/heap/search.h"

typedef struct {
    FaultKind kind;
    char *message;         /* What went wrong, with no place: "assertion `n > 0` failed". */
    Location location;     /* The innermost place outside the harness. For a leak, the return. */
    STACK(CallSite) calls; /* Innermost first. */
    Example *input;        /* Valid, and replayed to this very failure. */
    bool is_smallest;      /* False if a limit cut the search for a smaller input short. */
    /* In a shard, the first turns of the path on which it was first met. They order the failures
     * of different shards as the whole run would meet them. */
    ValueList position;
    Explanation explanation;
} Failure;

typedef STACK(Failure) FailureList;

typedef struct {
    Counters counters;
    FailureList failures; /* One for each kind and place. */
    RemarkList gaps, notes;
    RemarkList bounds; /* Those that were met while running. "Holds" must list them. */
} Findings;

/* The failure of that kind on that line, or NULL. A run that never ends has no one line, so there
 * the function counts. */
Failure *failures_find(const FailureList *failures, FaultKind kind, CallSite place);

/* Where failures_find looks for it. */
CallSite failure_place(const Failure *failure);

void failure_free(Failure *failure);
void failures_free(FailureList *failures);
void findings_free(Findings *findings);

/* A context for searches that count and report into `findings`. */
HeapContext findings_context(Findings *findings, const Layout *layout, const Settings *settings,
                             Arena *arena);
