#include "machine/program/effects.h"
#include "machine/program/calls.h"

#include <string.h>

enum {
    NONE = UINT32_MAX,
    SEVERAL = UINT32_MAX - 1,
    MAX_TRACE = 64,
    MAX_WAY_BACK = 2048,
    MAX_EXACT_WRITE = 256
};

/* A function's effects in terms of its arguments. Recursion makes them grow to a fixed point. */
typedef struct Summary {
    bool is_wanted;
    Effects effects;
} Summary;

typedef struct {
    EffectTable *table;
    const Function *function;
    const bool *inside; /* NULL for the whole function. */
    uint32_t start;
    int32_t top;
    /* Edge 2 * at + i leads from instruction `at` to its successor i. NONE ends a list of them. */
    uint32_t *first_edge; /* By the instruction that they lead to. */
    uint32_t *next_edge;
    uint32_t *definition; /* By register: the only instruction inside that assigns it, or NONE or
                             SEVERAL. */
    uint32_t *passed, *place; /* Scratch space: a set of instructions, and where each is in it. */
    Effects *effects;
    bool has_grown;
} Tracer;

static void note_place(uint32_t *place, uint32_t at) {
    *place = *place == NONE ? at : SEVERAL;
}

static void tracer_init(Tracer *tracer) {
    const Function *function = tracer->function;
    size_t count = 5 * (size_t)function->length + function->register_count;
    tracer->first_edge = memset(xcalloc(count, sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
    tracer->next_edge = tracer->first_edge + function->length;
    tracer->passed = tracer->next_edge + 2 * (size_t)function->length;
    tracer->place = tracer->passed + function->length;
    tracer->definition = tracer->place + function->length;
    for (uint32_t at = 0; at < function->length; at++) {
        if (tracer->inside && !tracer->inside[at])
            continue;
        uint32_t successors[2];
        for (unsigned i = function_successors(function, at, successors); i-- > 0;) {
            tracer->next_edge[2 * at + i] = tracer->first_edge[successors[i]];
            tracer->first_edge[successors[i]] = 2 * at + i;
        }
        for (unsigned i = 0; i < result_count(&function->code[at]); i++)
            note_place(&tracer->definition[(uint32_t)function->code[at].result + i], at);
    }
}

static void go_wild(Tracer *tracer) {
    tracer->has_grown |= !tracer->effects->is_wild;
    tracer->effects->is_wild = true;
}

static bool is_in_same_object(const Effect *a, const Effect *b) {
    return a->is_constant == b->is_constant && a->base == b->base &&
           a->is_indirect == b->is_indirect && a->via == b->via;
}

/* Makes room, by putting one effect on a whole object for the most that it can stand for. */
static void merge_effects(Effects *effects) {
    Effect whole = {0};
    unsigned most = 0, kept = 0;
    for (unsigned i = 0; i < effects->count; i++) {
        unsigned count = 0;
        for (unsigned k = 0; k < effects->count; k++)
            count += is_in_same_object(&effects->items[i], &effects->items[k]);
        whole = count > most ? effects->items[i] : whole;
        most = count > most ? count : most;
    }
    for (unsigned i = 0; i < effects->count; i++) {
        if (is_in_same_object(&whole, &effects->items[i]))
            whole.is_optional &= effects->items[i].is_optional;
        else
            effects->items[kept++] = effects->items[i];
    }
    effects->items[kept] = (Effect){.is_constant = whole.is_constant,
                                    .is_indirect = whole.is_indirect,
                                    .is_optional = whole.is_optional,
                                    .base = whole.base,
                                    .via = whole.via};
    effects->count = kept + 1;
}

static void add_effect(Tracer *tracer, Effect effect) {
    Effects *effects = tracer->effects;
    if (!effect.size && !effect.is_upward)
        effect.offset = 0;
    for (const Effect *old = effects->items; old < effects->items + effects->count; old++)
        if (is_in_same_object(old, &effect) &&
            ((!old->size && !old->is_upward) ||
             (old->offset == effect.offset && old->size == effect.size &&
              old->is_upward == effect.is_upward && old->stride == effect.stride)))
            return;
    if (effects->count == MAX_EFFECTS)
        merge_effects(effects);
    if (effects->count == MAX_EFFECTS) {
        go_wild(tracer);
        return;
    }
    effects->items[effects->count++] = effect;
    tracer->has_grown = true;
}

/* The instruction whose value the register surely holds at `at`; NONE if it is surely as it was at
 * the start; or SEVERAL. */
static uint32_t reaching_definition(const Tracer *tracer, uint32_t at, Operand home) {
    const Function *function = tracer->function;
    if (tracer->definition[home] == NONE ||
        (!tracer->inside && (uint32_t)home >= function->argument_count &&
         tracer->definition[home] != SEVERAL))
        return tracer->definition[home];
    uint32_t *passed = tracer->passed, count = 1, found = NONE;
    bool is_from_start = false;
    tracer->place[passed[0] = at] = 0;
    for (uint32_t next = 0; next < count && found != SEVERAL; next++) {
        if (next == MAX_WAY_BACK)
            return SEVERAL;
        is_from_start |= passed[next] == tracer->start;
        for (uint32_t edge = tracer->first_edge[passed[next]]; edge != NONE;
             edge = tracer->next_edge[edge]) {
            uint32_t from = edge / 2;
            if (instruction_assigns(&function->code[from], home)) {
                if (found != from)
                    note_place(&found, from);
            } else if (tracer->place[from] >= count || passed[tracer->place[from]] != from) {
                passed[tracer->place[from] = count++] = from;
            }
        }
    }
    return is_from_start == (found == NONE) ? found : SEVERAL;
}

/* What the instruction adds to its operand a, if that is 0 or 1. Else -1. */
static int rise_by(const Function *function, const Instruction *instruction) {
    unsigned opcode = instruction->opcode;
    if (opcode == DO_MOVE || opcode == DO_SEXT || opcode == DO_ZEXT)
        return 0;
    return (opcode == OP_ADD || opcode == DO_CHECKED_ADD) && instruction->width >= 32 &&
                   instruction->b < 0 && function->constants[~instruction->b] == 1
               ? 1
               : -1;
}

/* How far the operand surely is above the stack's top at the start, as in `stack[++top]`; or -1. */
static int height_above_top(const Tracer *tracer, uint32_t at, Operand operand) {
    int height = -1, rise = 0;
    for (unsigned steps = 0; steps < MAX_TRACE && operand >= 0 && tracer->top >= 0; steps++) {
        height = operand == tracer->top ? rise : height;
        at = reaching_definition(tracer, at, operand);
        int step = at >= SEVERAL ? -1 : rise_by(tracer->function, &tracer->function->code[at]);
        if (step < 0 || height > 0)
            break;
        rise += step;
        operand = tracer->function->code[at].a;
    }
    return height;
}

static bool is_at_or_above(const Effect *effect) {
    return !effect->is_indirect && effect->size && (int64_t)effect->offset >= 0;
}

/* A local of an inner block is made anew each time round, and only the latest is alive. */
static bool is_local_variable(const Function *function, Operand home) {
    for (size_t i = function->parameter_count; i < function->variable_count; i++)
        if (function->variables[i].home == home && function->variables[i].is_in_memory)
            return true;
    return false;
}

/* Restates an effect on an instruction's result as one on its operand a. */
static bool step_back(const Tracer *tracer, uint32_t at, Effect *effect) {
    const Function *function = tracer->function;
    const Instruction *instruction = &function->code[at];
    if (instruction->opcode == OP_ADD && instruction->b < 0) {
        *(effect->is_indirect ? &effect->via : &effect->offset) +=
            function->constants[~instruction->b];
        return true;
    }
    if (instruction->opcode == DO_INDEX && !effect->is_indirect) {
        int height = height_above_top(tracer, at, instruction->b);
        effect->is_upward = is_at_or_above(effect) && instruction->offset > 0 &&
                            instruction->offset < MAX_OBJECT_SIZE && height >= 0;
        effect->stride = effect->is_upward ? (uint32_t)instruction->offset : 0;
        effect->offset = height > 0 ? effect->stride : 0;
        effect->size = 0;
        return true;
    }
    if (instruction->opcode == DO_LOAD && !effect->is_indirect) {
        effect->is_indirect = true;
        effect->via = (uint64_t)instruction->offset;
        return true;
    }
    return instruction->opcode == DO_MOVE;
}

/* Adds an effect on `pointer`, as it is at instruction `at`. */
static void trace(Tracer *tracer, uint32_t at, Operand pointer, Effect effect) {
    const Function *function = tracer->function;
    for (unsigned steps = 0; steps < MAX_TRACE; steps++) {
        effect.is_constant = pointer < 0;
        effect.base = pointer < 0 ? function->constants[~pointer] : (uint64_t)pointer;
        at = pointer < 0 ? NONE : reaching_definition(tracer, at, pointer);
        if (at == NONE) {
            if (pointer >= 0 && !tracer->inside && (uint32_t)pointer >= function->argument_count)
                break;
            add_effect(tracer, effect);
            return;
        }
        if (pointer == tracer->top && is_at_or_above(&effect)) {
            add_effect(tracer, (Effect){.base = effect.base, .is_upward = true});
            return;
        }
        if (!effect.is_indirect && is_local_variable(function, pointer)) {
            effect.is_optional = true;
            if (tracer->inside)
                add_effect(tracer, effect);
            return;
        }
        if (at == SEVERAL)
            break;
        if (!effect.is_indirect &&
            instruction_makes_object(tracer->table->program, function, &function->code[at]))
            return;
        if (!step_back(tracer, at, &effect))
            break;
        pointer = function->code[at].a;
    }
    go_wild(tracer);
}

static void trace_argument(Tracer *tracer, uint32_t at, uint64_t index, Effect effect) {
    const Instruction *call = &tracer->function->code[at];
    if (index < call->call.count)
        trace(tracer, at, tracer->function->arguments[call->call.first + index], effect);
    else
        go_wild(tracer);
}

/* Of a memmove or memset. 0 if it is not a constant. */
static uint32_t length_written(const Function *function, const Instruction *call) {
    Operand length = call->call.count >= 3 ? function->arguments[call->call.first + 2] : 0;
    return length < 0 && function->constants[~length] <= MAX_EXACT_WRITE
               ? (uint32_t)function->constants[~length]
               : 0;
}

static void trace_builtin(Tracer *tracer, uint32_t at, Builtin builtin) {
    /* Adding to a set only havocs its size: what it held, it still holds. A free can only cause
     * faults, and to overlook those rejects nothing. */
    if (builtin == BUILTIN_SET_ADD)
        trace_argument(tracer, at, 0, (Effect){.offset = 8, .size = 8, .is_set_size = true});
    else if (builtin == BUILTIN_MEMMOVE || builtin == BUILTIN_MEMSET)
        trace_argument(
            tracer, at, 0,
            (Effect){.size = length_written(tracer->function, &tracer->function->code[at])});
    else if (builtin == BUILTIN_SYMBOLIC || builtin == BUILTIN_SETJMP ||
             builtin == BUILTIN_INTERVAL)
        trace_argument(tracer, at, 0, (Effect){0});
}

static void trace_callee(Tracer *tracer, uint32_t at, const Function *callee) {
    if (callee->builtin) {
        trace_builtin(tracer, at, callee->builtin);
        return;
    }
    if (!callee->code) {
        go_wild(tracer);
        return;
    }
    Summary *summary = &tracer->table->summaries[address_object(callee->address) - 1];
    tracer->has_grown |= !summary->is_wanted;
    summary->is_wanted = true;
    if (summary->effects.is_wild)
        go_wild(tracer);
    for (unsigned i = 0; i < summary->effects.count; i++) {
        Effect effect = summary->effects.items[i];
        if (effect.is_constant)
            add_effect(tracer, effect);
        else
            trace_argument(tracer, at, effect.base, effect);
    }
}

static void trace_call(Tracer *tracer, uint32_t at) {
    const EffectTable *table = tracer->table;
    const Function *callee =
        direct_callee(table->program, tracer->function, &tracer->function->code[at]);
    if (callee)
        trace_callee(tracer, at, callee);
    else if (!table->callbacks.count)
        go_wild(tracer);
    for (size_t i = 0; !callee && i < table->callbacks.count; i++)
        trace_callee(tracer, at, program_function_at(table->program, table->callbacks.items[i]));
}

static void trace_all(Tracer *tracer) {
    const Function *function = tracer->function;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        if (tracer->inside && !tracer->inside[at])
            continue;
        if (instruction->opcode == DO_STORE)
            trace(
                tracer, at, instruction->a,
                (Effect){.offset = (uint64_t)instruction->offset, .size = instruction->width / 8U});
        else if (instruction->opcode == DO_CALL)
            trace_call(tracer, at);
        else if (instruction->opcode == DO_UNSUPPORTED && function->locations[at].file)
            go_wild(tracer);
    }
}

static bool grow_summaries(EffectTable *table) {
    bool has_grown = false;
    for (size_t i = 0; i < table->program->functions.count; i++) {
        if (!table->summaries[i].is_wanted)
            continue;
        Tracer tracer = {.table = table,
                         .function = &table->program->functions.items[i],
                         .top = NO_RESULT,
                         .effects = &table->summaries[i].effects};
        tracer_init(&tracer);
        trace_all(&tracer);
        has_grown |= tracer.has_grown;
        free(tracer.first_edge);
    }
    return has_grown;
}

void effects_of_region(EffectTable *table, const Function *function, const bool *inside,
                       uint32_t start, int32_t top, bool *is_assigned, Effects *effects) {
    if (!table->summaries)
        table->summaries =
            arena_new(table->arena, table->program->functions.count, sizeof(Summary));
    Tracer tracer = {table, function, inside, start, top, .effects = effects};
    tracer_init(&tracer);
    do
        trace_all(&tracer);
    while (grow_summaries(table));
    for (uint32_t home = 0; home < function->register_count; home++)
        is_assigned[home] = tracer.definition[home] != NONE;
    free(tracer.first_edge);
}
