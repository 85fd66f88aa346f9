/* Two oracles for the heap solver, over invariants that run natively: the LISSA paper's plain
 * algorithm, and brute force. Neither shares code with the engine.
 *
 * A heap is a vector with a number for each field: a scalar's value, or for a link 0 if it is null
 * and i + 1 if it points at node i. */
#pragma once

#include "support/stack.h"
#include "tests/programs/heap_solver/heap_types.h"

#include <stdbool.h>

enum { AT_LIMIT, AT_FIRST, AT_SECOND, AT_SIZE, AT_NODES };
enum { AT_LEFT, AT_RIGHT, AT_KEY, NODE_FIELDS };
enum { MOST_NODES = 6, MOST_FIELDS = AT_NODES + MOST_NODES * NODE_FIELDS, MOST_CONDITIONS = 64 };
enum { OPEN = -1 };

typedef struct {
    short fields[MOST_FIELDS];
} Vector;

/* Says that (field < other) or (field == other) is `holds`. */
typedef struct {
    int field, other;
    bool is_other_constant, is_equality, holds;
} ScalarCondition;

typedef struct {
    Vector fixed; /* OPEN where it says nothing. The nodes in use come first. */
    ScalarCondition conditions[MOST_CONDITIONS];
    int condition_count;
} PartialHeap;

typedef struct {
    HeapInvariant *invariant; /* NULL accepts everything. */
    void (*start_run)(FieldWatcher *watcher);
    int scope;
} NativeInvariant;

bool plain_solve(const NativeInvariant *native, const PartialHeap *partial);

typedef STACK(Vector) VectorList;

/* Appends every vector that the invariant accepts, renamings and unreachable nodes included. */
void brute_force_list(const NativeInvariant *native, VectorList *valid);
bool brute_force_solve(const VectorList *valid, const PartialHeap *partial);
