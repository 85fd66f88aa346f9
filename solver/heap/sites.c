#include "solver/heap/sites.h"

#include "solver/heap/survey.h"

static Site *site_of(const Frame *frame) {
    const FunctionSites *known = frame->annotation;
    return &known->sites[frame->pc - frame->function->code];
}

static FunctionSites *function_sites(SiteTable *table, const Function *function,
                                     Outcomes doomed_results) {
    const Program *program = table->effects.program;
    size_t index =
        function->address ? address_object(function->address) - 1 : program->functions.count;
    FunctionSites *known = &table->functions[index * RESULT_SETS + doomed_results];
    if (!known->sites) {
        bool dooms = uses(table->context, TECHNIQUE_REJECTION);
        count_of(table->context, TECHNIQUE_REJECTION)->work += dooms ? function->length : 0;
        known->doomed = dooms
                            ? find_doomed_outcomes(program, function, doomed_results, &table->arena)
                            : arena_new(&table->arena, function->length, sizeof(Outcomes));
        known->sites = arena_new(&table->arena, function->length, sizeof(Site));
        for (uint32_t at = 0; at < function->length; at++)
            known->sites[at].doomed = known->doomed[at];
        known->floor =
            table->is_surveyed ? survey_floor(table->context, function, doomed_results) : NULL;
        table->has_floors |= known->floor != NULL;
    }
    return known;
}

Site *current_site(SiteTable *table, Machine *machine) {
    const Frame *frames = machine->frames.items;
    uint32_t depth = machine->state.depth;
    while (depth && !frames[depth - 1].annotation)
        depth--;
    for (; depth < machine->state.depth; depth++)
        machine_annotate(machine, depth,
                         function_sites(table, frames[depth].function,
                                        depth ? site_of(&frames[depth - 1])->doomed : RESULT_ZERO));
    return site_of(machine_frame(machine));
}

const Floor *current_floor(const SiteTable *table, const Machine *machine, Address *node) {
    enum { NEAR = 3 };
    uint32_t top = table->has_floors ? machine->state.depth : 0;
    for (uint32_t depth = top; depth > 0 && depth + NEAR > top; depth--) {
        const Frame *frame = &machine->frames.items[depth - 1];
        const Floor *floor = ((const FunctionSites *)frame->annotation)->floor;
        if (!floor || (floor->is_void && floor->is_void[frame->pc - frame->function->code]))
            continue;
        Value value = machine->registers.items[frame->base + (uint32_t)floor->home];
        if (value.kind == VALUE_LINK)
            value = machine->options.input->values[value.bits];
        *node = value.bits;
        if (value.kind == VALUE_CONCRETE)
            return floor;
    }
    return NULL;
}

Skip *current_skip(SiteTable *table, Machine *machine, bool to_end) {
    Site *site = current_site(table, machine);
    const Frame *frame = machine_frame(machine);
    const FunctionSites *known = frame->annotation;
    Skip *skip = &site->skips[to_end];
    if (!skip->region)
        *skip = (Skip){.region = region_new(&table->effects, frame->function, known->doomed,
                                            (uint32_t)(site - known->sites), to_end),
                       .doomed = known->doomed};
    return skip;
}

void site_table_init(SiteTable *table, const HeapContext *context, const Program *program) {
    *table = (SiteTable){
        .context = context,
        .effects = {.program = program, .arena = &table->arena, .callbacks = context->callbacks}};
    table->functions = arena_new(&table->arena, (program->functions.count + 1) * RESULT_SETS,
                                 sizeof(FunctionSites));
}

void site_table_free(SiteTable *table) {
    arena_free(&table->arena);
}
