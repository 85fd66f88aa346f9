/* From the history of a run that has ended to its explanation. */
#pragma once

#include "lazyinit/explain/history.h"
#include "lazyinit/findings.h"

/* The failure needs its kind, and the example its final heap. */
void explain_failure(const History *history, const Example *example, Failure *failure);

/* The run has failed an assertion, or its outermost call has returned false. Leaves the rejection
 * as it is unless a function that the run called is to blame. */
void find_rejection(const History *history, Rejection *rejection);

/* The run has faulted in an invariant, which rejects thereby. */
void find_rejecting_fault(const History *history, Rejection *rejection);

typedef STACK(StepId) StepList;

typedef enum {
    SLICE_VALUES,    /* Back to the fields that a value was computed from. */
    SLICE_ADDRESSES, /* And on, through the pointers to them and through what was stored there. */
    SLICE_CONTROL,   /* Back to the fields, through pointers and through the branches on the way. */
} SliceKind;

/* Appends the loads of fields that a step's operands depend on, the nearest first. It leaves out
 * the steps before `first`. */
void history_slice(const History *history, StepId id, StepId first, SliceKind kind,
                   StepList *loads);

/* Whether a reader takes its result for a value, as with is_red(node) or strcmp, and not for a
 * verdict: it is the library's, or it calls nothing and has all its tests on one line. */
bool function_is_accessor(const Function *function);
