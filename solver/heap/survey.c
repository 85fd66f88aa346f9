#include "solver/heap/survey.h"

#include "machine/program/early_exits.h"
#include "machine/run/bounded_havoc.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

#include <inttypes.h>

enum { WORK_PER_STEP = 16 };

Survey *survey_new(Arena *arena) {
    return arena_copy(arena, &(Survey){.arena = arena}, 1, sizeof(Survey));
}

static void bound_results(Survey *survey, const Analysis *analysis) {
    size_t count = analysis->program->functions.count;
    Store *exits = xcalloc(1, sizeof *exits);
    for (size_t i = 0; i < count; i++) {
        const Function *function = &analysis->program->functions.items[i];
        const Type *type = function->type ? function->type->target : NULL;
        if (!type || (type->kind != TYPE_INTEGER && type->kind != TYPE_BOOL) || type->size > 8)
            continue;
        exits->is_reached = false;
        FOR_EACH (context, analysis->contexts)
            if ((*context)->function == function && (*context)->before)
                store_join(exits, &(*context)->exit, false, 0);
        unsigned width = 8 * (unsigned)type->size;
        if (!exits->is_reached)
            continue;
        Abstract result = store_read(exits, register_place(0), width);
        if (!result.target && !bounds_are_exact(result.bounds))
            survey->results[i] = value_within(result.bounds, width);
    }
    free(exits);
}

const Survey *survey_invariants(const HeapContext *context) {
    Survey *survey = context->survey;
    if (survey->program)
        return survey;
    survey->program = context->layout->program;
    survey->results = arena_new(survey->arena, survey->program->functions.count, sizeof(Value));
    for (size_t i = 0; i < survey->program->functions.count; i++)
        survey->results[i] = havoc();
    if (context->max_steps > MAX_COUNTED_STEPS)
        return survey;
    Analysis analysis;
    uint64_t exits = 0;
    if (analysis_init(&analysis, survey->program, context->conjunction, tuning.survey_steps)) {
        bound_results(survey, &analysis);
        if (uses(context, TECHNIQUE_EXITS))
            survey->program = with_early_exits(&analysis, survey->arena, &exits);
    }
    count_of(context, TECHNIQUE_EXITS)->work += WORK_PER_STEP * analysis.work;
    TRACE("surveyed the invariants in %" PRIu64 " steps: %" PRIu64 " early exits", analysis.work,
          exits);
    analysis_free(&analysis);
    return survey;
}
