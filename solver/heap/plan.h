/* What can be told of an invariant's code before it runs: which outcomes of an instruction are
 * doomed, in that the invariant cannot accept after them. That depends on the callers, so a plan is
 * for a function together with the results of it that are doomed. */
#pragma once

#include "machine/program/calls.h"
#include "machine/run/machine.h"

/* The results that conventionally mean failure: 0, 1 and -1. */
enum { RESULT_ZERO = 1, RESULT_ONE = 2, RESULT_MINUS_ONE = 4, RESULT_SETS = 8 };

/* How looking ahead has fared after one kind of decision. */
typedef struct {
    uint16_t misses, rest;
} BackOff;

enum { AFTER_NO, AFTER_YES, AFTER_PROPOSAL, BACK_OFF_COUNT };

typedef struct {
    /* The doomed results of a call or comparison. For a branch, ZERO and ONE are its sides. */
    uint8_t doomed;
    BackOff back_offs[BACK_OFF_COUNT]; /* Of the forks here, by whether the answer was nonzero. */
    struct Region *regions[2];         /* Of a branch, once skipped: to its join, and to the end. */
} Site;

typedef struct {
    const Function *function;
    Site *sites; /* By instruction. */
} Plan;

typedef struct {
    const Program *program;
    Plan *plans; /* By function, the conjunction last, and by set of doomed results. */
    struct Summary *summaries;
    Arena arena;
} Plans;

void plans_init(Plans *plans, const Program *program);
void plans_free(Plans *plans);

Plan *plans_find_current(Plans *plans, const Machine *machine);

/* The plan of the machine's current call. The outermost call must be the conjunction. */
static inline Plan *plans_current(Plans *plans, const Machine *machine) {
    Plan *plan = machine_frame(machine)->memo;
    return plan ? plan : plans_find_current(plans, machine);
}

static inline Site *plan_site(const Plan *plan, const Instruction *instruction) {
    return &plan->sites[instruction - plan->function->code];
}

static inline bool site_dooms(const Site *site, bool outcome) {
    return site->doomed >> outcome & 1;
}

/* Whether the instruction always faults. */
bool always_faults(const Program *program, const Function *function,
                   const Instruction *instruction);
