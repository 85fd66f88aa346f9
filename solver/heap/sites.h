/* What the search knows of each instruction of the invariants: its doomed outcomes, its regions,
 * and how looking ahead has fared there. A function has one set of sites for each set of its
 * results that a caller would reject. */
#pragma once

#include "machine/program/region.h"
#include "machine/run/forecast.h"
#include "machine/run/machine.h"
#include "solver/heap/back_off.h"
#include "solver/heap/context.h"
#include "solver/heap/floors.h"

typedef struct {
    BackOff whole;
    BackOff past_wait; /* Of a later phase: the run from where its machine waits. */
} PartBackOff;

enum { AFTER_NO, AFTER_YES, AFTER_PROPOSAL, BACK_OFF_COUNT };

/* One for the search's own machine, and one for each later phase that has its own. */
enum { MAX_LOOK_PARTS = 8 };

typedef struct {
    Outcomes doomed;
    /* Of the forks here, by whether the answer was nonzero, and by part of a look. */
    PartBackOff back_offs[BACK_OFF_COUNT][MAX_LOOK_PARTS];
    bool has_dear_aliases; /* One that was chosen here has lasted until the next fork. */
    BackOff probes;
    Skip skips[2]; /* Of a branch, once skipped: to its join, and to the end. */
} Site;

typedef struct {
    const Outcomes *doomed;
    Site *sites;        /* By instruction, like `doomed`. */
    const Floor *floor; /* Or NULL. */
} FunctionSites;

typedef struct {
    const HeapContext *context;
    FunctionSites *functions; /* By function, the conjunction last, and by set of doomed results. */
    EffectTable effects;
    bool is_surveyed; /* Its program is the survey's. */
    bool has_floors;
    Arena arena;
} SiteTable;

/* The table must not be moved. */
void site_table_init(SiteTable *table, const HeapContext *context, const Program *program);
void site_table_free(SiteTable *table);

/* Where the machine stands. Its outermost call must be the conjunction. */
Site *current_site(SiteTable *table, Machine *machine);
/* After current_site: the innermost call, if it is near, that has a floor and knows its node. */
const Floor *current_floor(const SiteTable *table, const Machine *machine, Address *node);
/* Of the branch that the machine stands on: see region_new. */
Skip *current_skip(SiteTable *table, Machine *machine, bool to_end);

static inline bool site_dooms(const Site *site, bool outcome) {
    return outcomes_have(site->doomed, outcome);
}
