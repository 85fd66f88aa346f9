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

/* A copy of a context, for searches whose counts and notes are no findings. It must not move. */
typedef struct {
    HeapContext context;
    HeapStatistics statistics;
    PathStatistics path_statistics;
    RemarkList gaps, notes;
} QuietContext;

static inline void quiet_context_init(QuietContext *quiet, const HeapContext *context) {
    *quiet = (QuietContext){.context = *context};
    quiet->context.statistics = &quiet->statistics;
    quiet->context.path_statistics = &quiet->path_statistics;
    quiet->context.gaps = &quiet->gaps;
    quiet->context.notes = &quiet->notes;
}

static inline void quiet_context_free(QuietContext *quiet) {
    remarks_free(&quiet->gaps);
    remarks_free(&quiet->notes);
}

static inline bool uses(const HeapContext *context, Technique technique) {
    return !technique_in(context->disabled, technique);
}

static inline TechniqueCount *count_of(const HeapContext *context, Technique technique) {
    return &context->statistics->techniques[technique];
}
