/* What the parts of the explorer share. */
#pragma once

#include "lazyinit/explorer.h"
#include "lazyinit/reach.h"
#include "lazyinit/rounds.h"
#include "solver/heap/conjunction.h"
#include "solver/heap/heap_solver.h"
#include "solver/subtrees/subtrees.h"
#include "support/stop.h"

typedef enum {
    PHASE_ARGUMENTS, /* The pointer parameters are being resolved; no call has started. */
    PHASE_INVARIANT, /* Only under IFREPOK. */
    PHASE_DRIVER,
    PHASE_ENTRY,
} Phase;

typedef struct {
    Phase phase;
    Value driven;             /* What the driver returned. */
    bool allocations_succeed; /* Whatever the settings say. */
} Stage;

typedef struct {
    Stage stage;
    DecisionMark machine;
    PathMark path;
    size_t log, implied_by_part;
    RoundState rounds;
} Checkpoint;

struct Explorer {
    Settings settings;
    Findings *findings;
    Arena arena;
    Layout *layout;
    HeapContext context;
    Input *input;
    PathSolver *path;
    RunVariables symbols, invariant_symbols;
    Machine *machine;
    Stage stage;
    Rounds rounds;
    STACK(Checkpoint) checkpoints;
    Answer has_inputs; /* Asked at the first run, of the strategies that prune. */
    bool has_asked;
    TermList hard_premises;
    ChoiceList sides; /* Scratch space. */

    /* These are made when first needed. */
    HeapSolver *shapes, *exact;
    Search *examples;
    Machine *hybrid; /* LIHYBRID's runs of the invariants. */
    MachineMark hybrid_start;
    Reach reach;

    /* If the context has a part: the same without it, and a solver for all inputs. */
    HeapContext whole_context;
    HeapSolver *whole;
    TermList implied_by_part; /* Conditions of the path that are not in the input's log. */

    Subtrees *subtrees;                /* NULL unless calls are skipped. */
    bool expects_no_failure;           /* A replay is of a path that may well end as it should. */
    STACK(SubtreesMark) subtree_marks; /* By checkpoint. */
};

/* Whether some valid input takes every path that the explorer offers. */
static inline bool prunes_exactly(const Explorer *explorer) {
    return strategy_of(&explorer->settings)->pruning == PRUNE_EXACTLY && !explorer->subtrees;
}

static inline bool has_invariants_to_ask(const Explorer *explorer) {
    return prunes_exactly(explorer) && !conjunction_is_empty(explorer->context.conjunction);
}

HeapSolver *exact_solver(Explorer *explorer);
HeapSolver *shape_solver(Explorer *explorer);

/* Starts the driver or the entry, whichever follows `stage`, and returns the new stage. After the
 * driver, the machine's event must be its return. */
Stage start_next_call(const Explorer *explorer, Machine *machine, Stage stage);

/* A new machine, about to run the invariants on the input for at most so many steps. */
Machine *start_invariants(Explorer *explorer, const Facts *facts, ReadMode reads, uint64_t steps);

/* premises.c: adds to the path the simple conditions that the invariants begin with. */
void assume_premises(Explorer *explorer);
/* Likewise the others, such as `count <= 256 / width`, if values that the path has fixed make them
 * simple. */
void assume_hard_premises(Explorer *explorer);

void add_gap(Explorer *explorer, char *message);

/* conclude.c: records the failure that the path seems to have. Returns false if no valid input
 * takes the path. */
bool confirm_failure(Explorer *explorer);
/* Whether the path returns or exits in a way, and at a place, where a leak would be news. */
bool must_look_for_leak(const Explorer *explorer);
bool failure_is_known(const Explorer *explorer, FaultKind kind);

/* part_paths.c: an exact solver that answers as if there were no parts, for what must come out the
 * same in each. Undo the input after the queries. */
HeapSolver *begin_whole_queries(Explorer *explorer);
/* At the end of a path. Of all parts in which it is met, that is true in one. */
bool path_counts_here(Explorer *explorer);

/* skipping.c, for an explorer that has `subtrees`. */
/* Returns true, with the step, if the machine cannot run yet. */
bool subtrees_come_first(Explorer *explorer, Step *step);
void choices_of_subtrees(Explorer *explorer, ChoiceList *choices);
bool conclude_with_subtrees(Explorer *explorer, Step step);
Example *example_with_subtrees(Explorer *explorer);

/* leaks.c: false if no completion of the input can lose an object. It asks no solver. */
bool may_leak(Explorer *explorer);
/* Whether some valid completion of the input loses an object. If so, it leaves the links
 * that show it bound. */
bool find_leak(Explorer *explorer);

/* replay.c: runs a valid input for this path concretely. Unless `failure` is NULL, the path seems
 * to fail: it gets what the input does, or if that cannot be confirmed its `message` stays NULL and
 * the findings get a gap. Returns NULL if there is no such input. */
Example *replay_path(Explorer *explorer, Failure *failure);

/* observe.c: whether the variable is a part of the input, or was drawn on this path. */
bool explorer_names_variable(const Explorer *explorer, Term variable);

/* For MachineOptions. */
bool explorer_has_one_outcome(void *context, Term test, bool *outcome);
bool explorer_has_many_values(void *context, Term term, size_t many, Range *range);
