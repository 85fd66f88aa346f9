#include "solver/heap/survey.h"

#include "machine/program/early_exits.h"
#include "machine/program/rewriting.h"
#include "machine/program/stack_structs.h"
#include "solver/heap/depths.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

#include <inttypes.h>

enum {
    WORK_PER_STEP = 16,
    ANALYSED = 1U << TECHNIQUE_EXITS | 1U << TECHNIQUE_FLOORS | 1U << TECHNIQUE_DEPTHS,
    SURVEYED = ANALYSED | 1U << TECHNIQUE_PHASES | 1U << TECHNIQUE_BOUNDS,
};

Survey *survey_new(Arena *arena) {
    return arena_copy(arena, &(Survey){.arena = arena}, 1, sizeof(Survey));
}

static void replace_function(Survey *survey, size_t index, const Function *function) {
    Program *program = program_copy_functions(survey->program, survey->arena);
    program->functions.items[index] = *function;
    survey->program = program;
}

static void unpack_stacks(Survey *survey) {
    const Program *old = survey->program;
    for (size_t i = 0; i < old->functions.count; i++) {
        Function function = old->functions.items[i];
        if (unpack_stack_structs(old, &function, survey->arena)) {
            TRACE("a struct's counters in registers in %s", function.name);
            replace_function(survey, i, &function);
        }
    }
}

static void add_depth_exits(Survey *survey, const HeapContext *context, const Analysis *analysis) {
    const Program *old = survey->program;
    bool *is_done = xcalloc(old->functions.count, sizeof *is_done);
    for (size_t i = 1; i < analysis->contexts.count; i++) {
        size_t index = address_object(analysis->contexts.items[i]->function->address) - 1;
        Function function = old->functions.items[index];
        if (!is_done[index] &&
            reject_deep_entries(old, &function, survey->arena, count_of(context, TECHNIQUE_DEPTHS)))
            replace_function(survey, index, &function);
        is_done[index] = true;
    }
    free(is_done);
}

static void analyse(Survey *survey, const HeapContext *context) {
    Analysis analysis;
    uint64_t exits = 0;
    if (analysis_init(&analysis, survey->program, context->callbacks, context->conjunction,
                      tuning.survey_steps)) {
        if (uses(context, TECHNIQUE_FLOORS) && !analysis.contexts.items[0]->exit.is_wild &&
            links_avoid_globals(context->layout))
            survey->floors =
                arena_new(survey->arena, survey->program->functions.count * RESULT_SETS,
                          sizeof(const Floor *));
        if (uses(context, TECHNIQUE_EXITS))
            survey->program = with_early_exits(&analysis, survey->arena, &exits);
        if (uses(context, TECHNIQUE_DEPTHS))
            add_depth_exits(survey, context, &analysis);
    }

    count_of(context, TECHNIQUE_EXITS)->work += WORK_PER_STEP * analysis.work;
    TRACE("surveyed the invariants in %" PRIu64 " steps: %" PRIu64 " early exits", analysis.work,
          exits);
    analysis_free(&analysis);
}

bool survey_is_of_use(const HeapContext *context) {
    return SURVEYED & ~context->disabled;
}

Survey *survey_acquire(const HeapContext *context) {
    Survey *survey = context->survey;
    bool counts_hold = context->max_steps <= MAX_COUNTED_STEPS;
    if (!survey->program) {
        survey->program = context->layout->program;
        if (uses(context, TECHNIQUE_TACTICS) && tuning.first_tactic)
            survey->tactic = (Tactic)tuning.first_tactic;
        if (uses(context, TECHNIQUE_STACKS))
            unpack_stacks(survey);
        if (counts_hold && ANALYSED & ~context->disabled)
            analyse(survey, context);
        if (uses(context, TECHNIQUE_PHASES))
            survey->phases =
                find_phase_starts(survey->program, context->conjunction, survey->arena);
    }
    if (!survey->users++ && counts_hold && uses(context, TECHNIQUE_BOUNDS))
        survey->forecaster = forecaster_new(survey->program, context->callbacks);
    return survey;
}

const Floor *survey_floor(const HeapContext *context, const Function *function,
                          Outcomes doomed_results) {
    Survey *survey = context->survey;
    if (!survey->floors || !function->address)
        return NULL;
    const Floor **known =
        &survey->floors[(address_object(function->address) - 1) * RESULT_SETS + doomed_results];
    if (!*known) {
        Floor floor = find_floor(survey->program, function, doomed_results, survey->arena,
                                 &count_of(context, TECHNIQUE_FLOORS)->work);
        *known = arena_copy(survey->arena, &floor, 1, sizeof floor);
        if (floor.width)
            TRACE("a floor of %" PRIu64 " in %s, at offset %" PRId64, floor.least, function->name,
                  floor.offset);
    }
    return (*known)->width ? *known : NULL;
}

void survey_release(Survey *survey) {
    if (!survey || --survey->users)
        return;
    forecaster_free(survey->forecaster);
    survey->forecaster = NULL;
    survey->earned = 0;
}
