/* Watches a machine, and skips the calls that it makes on untouched subtrees. The same watcher
 * serves the entry, the unfolding of a skipped call, and tabling, so the three cannot disagree on
 * what a call depends on. Where it needs a decision it says which, and the instruction is then run
 * again. */
#pragma once

#include "solver/heap/techniques.h"
#include "solver/path/path_solver.h"
#include "solver/subtrees/frames.h"

enum { MAX_UNFOLDING_STEPS = 100000 }; /* A call that runs longer on one level is not skipped. */

typedef enum { RUNS_ENTRY, RUNS_UNFOLDING, RUNS_TABLING } RunnerRole;

typedef enum {
    NEED_NOTHING,
    /* Decisions. */
    NEED_LINK,      /* The value of the link in `slot`. */
    NEED_EQUALITY,  /* Whether it is `address`. */
    NEED_CONDITION, /* Whether `term` is true. It can be either. */
    NEED_TERM,      /* The value of `term`. */
    NEED_COLUMN,    /* That of the scalar in `slot`, which the rows of `outcome` pin. */
    NEED_OUTCOME,   /* What the call that the machine stands on gives. */
    /* Others. */
    NEED_UNFOLDING, /* Of the oldest pending call on `node`. */
    NEED_PROOF, /* That the call that the machine stands on gives what the skipped `call` did. */
    NEED_BACKTRACK, /* No input gets here. */
    NEED_PLAIN,     /* Skipping cannot go on, for `reason`. */
} NeedKind;

typedef struct {
    NeedKind kind;
    uint32_t slot, node, call;
    Term term;
    Address address;
    const TableEntry *entry;
    const Outcome *outcome;
    const char *reason;
} Need;

/* All of a runner that an undo must put back. */
typedef struct {
    Need need;
    uint32_t root;   /* Of the subtree whose call is being run, or NO_OBJECT. */
    bool is_assumed; /* The run is the invariants', on the input. */
    uint64_t possible_results, callee_results; /* See result_bit. */
    bool overflows;
    bool enters_call; /* The next, although it could be skipped. */
} RunnerState;

typedef struct Runner Runner;

/* What depends on the role. */
typedef struct {
    /* Unless tabling: closes the table's open entries, or changes or rules out their ports. */
    void (*close_table)(void *context);
    /* While tabling. These return false if the run must stop. The first is told of each use of
     * memory outside the subtree, and the second of each call that is about to be skipped. */
    bool (*uses_cell)(void *context, Address place, Port use);
    bool (*makes_call)(void *context, const CallFrame *frame, const TableEntry *entry);
    void *context;
} RunnerHooks;

struct Runner {
    RunnerRole role;
    RunnerHooks hooks;
    CallTable *table;
    Forest *forest;
    PathSolver *path;
    TechniqueCount *count;
    Machine *machine;
    Watcher watcher;
    bool skips_calls;
    bool has_run_short; /* Of objects in some pool. No undo takes that back. */
    RunnerState state;
};

/* The fields up to `machine` must be set, and the runner must not be moved. */
void runner_init(Runner *runner);

static inline bool runner_needs(Runner *runner, Need need) {
    runner->state.need = need;
    return false;
}

static inline bool runner_gives_up(Runner *runner, const char *reason) {
    return runner_needs(runner, (Need){.kind = NEED_PLAIN, .reason = reason});
}

/* Like all that follows, this returns false if it has set a need. It lets the entry into a node. */
bool runner_visit(Runner *runner, uint32_t node);
/* If the path allows it. */
bool runner_assume(Runner *runner, Term condition);
bool runner_check_room(Runner *runner);
/* Asks for the value of a link, unless the link could lead into a skipped part. */
bool runner_read_link(Runner *runner, uint32_t slot);
/* Runs the machine until it ends or there is a need. The entry runs so only within a proof. */
bool runner_run(Runner *runner);

/* The call that the machine stands on, for which it has had a need. */
void runner_capture(Runner *runner, CallFrame *frame);

/* For a need that is a decision. Taking a choice may set another need. */
void runner_choices(Runner *runner, ValueList *choices);
void runner_take(Runner *runner, uint64_t choice);
