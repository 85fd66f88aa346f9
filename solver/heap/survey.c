#include "solver/heap/survey.h"

#include "machine/program/early_exits.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

#include <inttypes.h>

enum { WORK_PER_STEP = 16 };

Survey *survey_new(Arena *arena) {
    return arena_copy(arena, &(Survey){.arena = arena}, 1, sizeof(Survey));
}

const Survey *survey_invariants(const HeapContext *context) {
    Survey *survey = context->survey;
    if (survey->program)
        return survey;
    survey->program = context->layout->program;
    if (context->max_steps > MAX_COUNTED_STEPS)
        return survey;
    Analysis analysis;
    uint64_t exits = 0;
    if (analysis_init(&analysis, survey->program, context->conjunction, tuning.survey_steps))
        survey->program = with_early_exits(&analysis, survey->arena, &exits);
    count_of(context, TECHNIQUE_EXITS)->work += WORK_PER_STEP * analysis.work;
    TRACE("surveyed the invariants in %" PRIu64 " steps: %" PRIu64 " early exits", analysis.work,
          exits);
    analysis_free(&analysis);
    return survey;
}
