/* Where calls are tabled: an input of its own, with ample objects, that holds one subtree and
 * stand-ins for whatever else the call is given. */
#pragma once

#include "solver/heap/context.h"
#include "solver/subtrees/runner.h"

typedef struct {
    InputSpace space;
    Layout *layout;
    Input *input;
    PathSolver *path;
    RunVariables draws, inputs;
    Forest forest;
    Runner runner;
    CallFrame frame;
    Term variables[MAX_PORTS]; /* Of the symbolic inputs, or 0. */
    uint32_t written;          /* A bit for each port that the run has written. */
} Sandbox;

typedef struct {
    MachineMark machine;
    PathMark path;
    size_t log;
    ForestMark forest;
    RunnerState runner;
    uint32_t written;
} SandboxMark;

/* It must not be moved. */
void sandbox_init(Sandbox *sandbox, const HeapContext *context, CallTable *table,
                  RunnerHooks hooks);
void sandbox_free(Sandbox *sandbox);
void sandbox_mark(Sandbox *sandbox, SandboxMark *mark);
void sandbox_undo(Sandbox *sandbox, const SandboxMark *mark);
/* Starts the most general call that has this key. It must not have been started since the first
 * mark. */
void sandbox_start(Sandbox *sandbox, const Key *key);

/* Whether the term depends on the value that a counter had at the start. If so, that port is no
 * counter after all, and its ports are changed to say so. */
bool sandbox_rules_out_counter(Sandbox *sandbox, Term term);

/* Describes the call that is about to return. False if the runner has a need, or the ports changed.
 */
bool sandbox_row(Sandbox *sandbox, const TableEntry *entry, Row *row);
