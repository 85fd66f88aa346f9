/* The tree of an entry's paths, one decision at a time. A path is its list of choices: taking the
 * same ones again gives the same path, with no need to list them. Checking, sampling and sharding
 * are different walks of this tree. */
#pragma once

#include "lazyinit/findings.h"
#include "machine/run/machine.h"
#include "solver/heap/context.h"

typedef struct Explorer Explorer;

/* Opaque, but comparable and the same in every process. */
typedef uint64_t Choice;
typedef ValueList ChoiceList;

typedef enum {
    STEP_DECISION,   /* Ask explorer_choices, then explorer_take. */
    STEP_FINISHED,   /* The entry returned. */
    STEP_FAULT,      /* The program went wrong, if some valid input gets here. */
    STEP_DROPPED,    /* No path: assumed away, or rejected by the invariant. */
    STEP_INCOMPLETE, /* A limit, or a construct that the machine lacks. */
} Step;

typedef struct {
    size_t index;
} ExplorerMark;

/* The space must not be empty. `coverage` may be NULL. Inputs hold at most `max_pool_objects`
 * objects from pools. */
Explorer *explorer_new(const Program *program, const InputSpace *space, Terms *terms,
                       const Settings *settings, uint32_t max_pool_objects, Coverage coverage,
                       Findings *findings);
void explorer_free(Explorer *explorer);

/* Call it before a fork, so that the two processes need not do the same work. */
void explorer_share(Explorer *explorer);
void explorer_watch_index(Explorer *explorer, IndexWatcher watcher);

/* For shards that divide the inputs. At the end of a path, the first marks the links that it has
 * not read, in a malloc block that it makes if there is none. If the second says yes, the third
 * keeps a new explorer to part `index`, from 0, of `count`. It returns a hash of the division, or 0
 * if the other links give none. */
void explorer_note_unread_links(Explorer *explorer, bool **is_unread);
bool explorer_can_keep_to_part(const Explorer *explorer);
uint64_t explorer_keep_to_part(Explorer *explorer, const bool *is_unread, uint32_t index,
                               uint32_t count);
/* Spares one of two new explorers, which have the same space and settings, its own analysis of the
 * invariants. The lender must outlive it. */
void explorer_borrow_survey(Explorer *explorer, const Explorer *lender);

/* At the root: whether any input is valid, and whether any valid one has an object of a pool. */
Answer explorer_has_inputs(Explorer *explorer);
Answer explorer_uses_pools(Explorer *explorer);

/* Whether the program has called lh_scope. */
bool explorer_asked_scope(const Explorer *explorer);

/* Whether it skips calls on subtrees, so that its paths are routes. If it gives that up, its first
 * gap says why, and only an explorer that skips nothing can settle the check. */
bool explorer_skips_calls(const Explorer *explorer);
bool explorer_has_given_up(const Explorer *explorer);

/* For a walk that makes its own calls, in a space with no input. The first makes the next call of
 * the path, at the root or once the last has returned. The second adds a condition to the path, and
 * returns false if it cannot hold. The third leaves a gap for the machine's event. */
void explorer_call(Explorer *explorer, const Function *function, const Value *arguments,
                   bool allocations_succeed);
bool explorer_assume(Explorer *explorer, Term condition);
void explorer_add_gap(Explorer *explorer);

/* Runs to the next decision or to the end of the path. */
Step explorer_run(Explorer *explorer);

/* Appends the feasible choices at a decision: maybe none, often one. If a solver cannot tell, the
 * choice is left out and the findings get a gap. */
void explorer_choices(Explorer *explorer, ChoiceList *choices);
void explorer_take(Explorer *explorer, Choice choice);

/* For the profile of a stall. The first is explorer_choices; call the second when a path has ended.
 */
void explorer_timed_choices(Explorer *explorer, ChoiceList *choices);
void explorer_sample_time(Explorer *explorer);

/* Marks nest. Undoing to a mark keeps it and forgets the later ones; so does releasing, which
 * forgets the mark too and changes nothing else. */
ExplorerMark explorer_mark(Explorer *explorer);
void explorer_undo(Explorer *explorer, ExplorerMark mark);
void explorer_release(Explorer *explorer, ExplorerMark mark);

/* Judges the path that ended with `step`: counts it, looks for leaks, confirms a failure and
 * records it. Returns whether it is a path that some input may take. */
bool explorer_conclude(Explorer *explorer, Step step);

/* A small valid input that takes the path that just ended, replayed. NULL if there is none. */
Example *explorer_example(Explorer *explorer);

/* For observers: the machine's counters, pending event and calls, and the path condition. */
Machine *explorer_machine(Explorer *explorer);
PathSolver *explorer_path_solver(Explorer *explorer);

/* The path's conditions on scalars, oldest first, leaving out those that earlier ones imply. */
void explorer_conditions(Explorer *explorer, TermList *conditions);

/* Every scalar of the input objects met and every value drawn on this path, and their names. */
void explorer_variables(Explorer *explorer, TermList *variables);
char *explorer_variable_name(Explorer *explorer, Term variable);
bool explorer_variable_is_signed(Explorer *explorer, Term variable);

/* A term over those variables as C, in a malloc block. */
char *explorer_format(Explorer *explorer, Term term);
