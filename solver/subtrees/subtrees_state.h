/* What the parts of subtrees.h share. */
#pragma once

#include "solver/subtrees/subtrees.h"
#include "solver/subtrees/tabling.h"
#include "solver/subtrees/unfolding.h"

struct Subtrees {
    const HeapContext *context;
    bool is_unbounded;
    CallTable table;
    Tabling *tabling; /* Made when first needed. */
    Forest forest;
    RunVariables draws;
    Runner entry, unfolder;
    STACK(Unfolding) unfoldings; /* All those on the path, since a mark may lie within any. */
    SubtreesState state;
};

/* proof.c: meets the entry's NEED_PROOF. Then the call is either a skipped one, or will be entered.
 */
void try_proof(Subtrees *subtrees);
