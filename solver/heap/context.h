#pragma once

#include "machine/input/part.h"
#include "machine/program/code_walk.h"
#include "machine/program/remarks.h"
#include "machine/run/layouts.h"
#include "solver/heap/techniques.h"
#include "solver/path/path_solver.h"

struct Index;

/* Hears of each turn that an index has had, and of its work. */
typedef struct {
    void (*after_turn)(void *context, struct Index *index, uint64_t work);
    void *context;
} IndexWatcher;

/* What all the searches for one entry share. */
typedef struct {
    const Layout *layout;
    const Function *conjunction;
    Callbacks callbacks; /* Of the invariants. */
    struct Survey *survey;
    TechniqueSet disabled;
    PathMode path_mode;
    FaultSet ignored;
    uint64_t max_steps;
    bool is_driven;
    HeapStatistics *statistics;
    PathStatistics *path_statistics;
    RemarkList *gaps;  /* Why an answer is unknown. */
    RemarkList *notes; /* Where an invariant rejected by faulting. */
    RemarkList *bounds;
    AnyLayout *any_layout;
    InputPart *part;            /* Or NULL. Inputs outside it count as invalid. */
    IndexWatcher index_watcher; /* Or zeroed. */
} HeapContext;

static inline bool uses(const HeapContext *context, Technique technique) {
    return !technique_in(context->disabled, technique);
}

static inline TechniqueCount *count_of(const HeapContext *context, Technique technique) {
    return &context->statistics->techniques[technique];
}
