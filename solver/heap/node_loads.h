/* The input's nodes in the proof of a floor. Nothing writes to them, so what is loaded from one is
 * a variable, the same one for the same place. A pointer that is loaded so leads into the input
 * too. */
#pragma once

#include "solver/heap/floors.h"
#include "solver/heap/symbolic_walk.h"

typedef struct {
    Term node; /* 0 if the variable is a node that the proof has made up. */
    Term variable;
    int64_t offset;
    unsigned width;
} NodeLoad;

typedef STACK(NodeLoad) NodeLoads;

Symbolic new_node(SymbolicWalk *walk, NodeLoads *loads);
Term node_load(SymbolicWalk *walk, NodeLoads *loads, Term node, int64_t offset, unsigned width);
/* The load that gave a term, or NULL. */
const NodeLoad *load_that_gave(const NodeLoads *loads, Term term);
bool leads_into_input(const NodeLoads *loads, Symbolic pointer);
/* STEP_USUAL if it is not from a node. */
WalkStep step_node_load(SymbolicWalk *walk, NodeLoads *loads, WalkedPath *path,
                        const Instruction *load);

/* Sets the field and the least value of a floor that the number may have, the strongest first.
 * Returns false after the last. */
bool floor_to_try(NodeLoad load, unsigned turn, Floor *floor);
