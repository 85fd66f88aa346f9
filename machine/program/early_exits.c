/* To try an outcome of a branch or a test, the abstract run is taken up there with that outcome
 * alone, carried to the end of the call, and then on in each caller. `errors++` leaves a count that
 * is at least 1, and `ok &= false` a flag that is 0, and both last through whatever the rest may
 * do. If the root then returns only false, in every context of the function, no accepting run has
 * that outcome. A return that is already being followed adds nothing new, which ends a recursion.
 */
#include "machine/program/early_exits.h"

#include "machine/program/calls.h"
#include "machine/program/rejection.h"
#include "machine/program/rewriting.h"
#include "support/diagnostics.h"

#include <string.h>

typedef struct {
    const Context *context;
    const Store *exit;
} Return;

typedef struct {
    Analysis *analysis;
    STACK(Return) doomed; /* Known to be, and after those the ones that are taken to be. */
    STACK(Return) viable;
} Trial;

static bool is_listed(const Return *list, size_t count, const Context *context, const Store *exit) {
    for (size_t i = 0; i < count; i++)
        if (list[i].context == context && stores_equal(list[i].exit, exit))
            return true;
    return false;
}

static bool is_doomed_from(Trial *trial, Context *context, uint32_t at, const Store *store) {
    Analysis *analysis = trial->analysis;
    Store exit, next;
    analysis_run_from(analysis, context, at, store, &exit);
    if (analysis->has_failed || !exit.is_reached)
        return !analysis->has_failed;
    if (context == analysis->contexts.items[0])
        return bounds_equal(store_read(&exit, register_place(0), 8).bounds, bounds_between(0, 0));
    if (is_listed(trial->doomed.items, trial->doomed.count, context, &exit))
        return true;
    if (is_listed(trial->viable.items, trial->viable.count, context, &exit))
        return false;
    Return end = {context, arena_copy(&analysis->arena, &exit, 1, store_size(&exit))};
    PUSH(trial->doomed, end);
    for (size_t i = 0; i < context->callers.count; i++) {
        Caller caller = context->callers.items[i];
        if (!caller.context->before)
            continue;
        const Store *before = caller.context->before[caller.at];
        memcpy(&next, before, store_size(before));
        analysis_return(analysis, caller, &next, &exit);
        if (!is_doomed_from(trial, caller.context, caller.at + 1, &next)) {
            PUSH(trial->viable, end);
            return false;
        }
    }
    return true;
}

static bool is_comparison(const Instruction *instruction) {
    return instruction->opcode >= OP_EQ && instruction->opcode <= OP_SLT;
}

static unsigned result_width(const Instruction *instruction) {
    return is_comparison(instruction) ? 1 : instruction->width;
}

static bool has_outcomes(const Instruction *instruction) {
    return opcode_is_branch(instruction->opcode) || is_comparison(instruction) ||
           (instruction->opcode == DO_TRUNCATE && instruction->width == 1) ||
           (instruction->opcode == DO_CALL && result_count(instruction) == 1 &&
            instruction->width && instruction->width <= 32);
}

typedef enum { OUTCOME_IMPOSSIBLE, OUTCOME_DOOMED, OUTCOME_VIABLE } Prospect;

static Prospect prospect_in(Trial *trial, Context *context, uint32_t at, bool outcome) {
    const Instruction *instruction = &context->function->code[at];
    Code code = {trial->analysis->program, context->function};
    bool is_branch = opcode_is_branch(instruction->opcode);
    Store store;
    memcpy(&store, context->before[at], store_size(context->before[at]));
    if ((is_branch || is_comparison(instruction)) && !abstract_narrow(code, &store, at, outcome))
        return OUTCOME_IMPOSSIBLE;
    if (!is_branch) {
        Place result = register_place(instruction->result);
        analysis_step(trial->analysis, context, at, &store);
        Bounds bounds = store_read(&store, result, result_width(instruction)).bounds;
        if (!store.is_reached)
            return OUTCOME_IMPOSSIBLE;
        if (bounds.low < 0 || bounds.high > 1)
            return OUTCOME_VIABLE;
        if (outcome < bounds.low || outcome > bounds.high)
            return OUTCOME_IMPOSSIBLE;
        store_write(&store, result, result_width(instruction),
                    (Abstract){bounds_between(outcome, outcome), 0});
    }
    size_t known = trial->doomed.count;
    if (is_doomed_from(trial, context, is_branch ? instruction->targets[outcome] : at + 1, &store))
        return OUTCOME_DOOMED;
    trial->doomed.count = known;
    return OUTCOME_VIABLE;
}

static bool is_doomed(Trial *trial, const Function *function, uint32_t at, bool outcome) {
    Analysis *analysis = trial->analysis;
    bool is_possible = false;
    for (size_t i = 0; i < analysis->contexts.count; i++) {
        Context *context = analysis->contexts.items[i];
        if (context->function != function || !context->before || !context->before[at])
            continue;
        Prospect prospect = prospect_in(trial, context, at, outcome);
        if (prospect == OUTCOME_VIABLE || analysis->has_failed)
            return false;
        is_possible |= prospect == OUTCOME_DOOMED;
    }
    return is_possible;
}

/* Returns how many instructions have one. A side that only faults is left to say why. */
static uint32_t find_exits(Trial *trial, const Function *function, Outcomes *exits) {
    const Outcomes *faulting =
        find_doomed_outcomes(trial->analysis->program, function, 0, &trial->analysis->arena);
    uint32_t count = 0;
    for (uint32_t at = 0; at < function->length; at++) {
        if (faulting[at] || !has_outcomes(&function->code[at]))
            continue;
        for (unsigned outcome = 0; outcome < 2; outcome++)
            exits[at] |= (Outcomes)(is_doomed(trial, function, at, outcome) << outcome);
        count += exits[at] != 0;
        if (exits[at])
            TRACE("an early exit in %s, line %u", function->name, function->locations[at].line);
    }
    return count;
}

typedef struct {
    const Function *old;
    Instruction *code;
    Location *locations;
    uint32_t *blocks;
    uint32_t length;
} Rewrite;

static void emit(Rewrite *rewrite, uint32_t from, Instruction instruction) {
    rewrite->locations[rewrite->length] = rewrite->old->locations[from];
    rewrite->blocks[rewrite->length] = rewrite->old->blocks ? rewrite->old->blocks[from] : 0;
    rewrite->code[rewrite->length++] = instruction;
}

/* How many instructions stand for one. */
static uint32_t length_with(const Instruction *instruction, Outcomes exits) {
    if (!exits || opcode_is_branch(instruction->opcode))
        return 1;
    return is_comparison(instruction) ? 2 : 3;
}

/* A test with a doomed outcome becomes a branch, and its result a constant. */
static void emit_test(Rewrite *rewrite, uint32_t at, Outcomes exits, uint32_t reject) {
    Instruction test = rewrite->old->code[at], branch = test;
    Operand zero = ~(Operand)rewrite->old->constant_count, one = zero - 1;
    bool is_inverted = !is_comparison(&test);
    if (is_inverted) {
        emit(rewrite, at, test);
        branch = (Instruction){.opcode = OP_EQ, .width = test.width, .a = test.result, .b = zero};
    }
    branch.opcode = (uint8_t)(DO_BRANCH_EQ + (branch.opcode - OP_EQ));
    branch.result = NO_RESULT;
    for (unsigned outcome = 0; outcome < 2; outcome++)
        branch.targets[outcome != is_inverted] =
            outcomes_have(exits, outcome) ? reject : rewrite->length + 1;
    emit(rewrite, at, branch);
    emit(rewrite, at,
         (Instruction){.opcode = DO_MOVE,
                       .width = (uint8_t)result_width(&test),
                       .result = test.result,
                       .a = outcomes_have(exits, false) ? one : zero});
}

static void add_exits(Function *function, const Outcomes *exits, Arena *arena) {
    uint32_t *moved = xcalloc(function->length + 1, sizeof *moved);
    for (uint32_t at = 0; at < function->length; at++)
        moved[at + 1] = moved[at] + length_with(&function->code[at], exits[at]);
    uint32_t reject = moved[function->length];
    Rewrite rewrite = {function, arena_new(arena, reject + 1, sizeof(Instruction)),
                       arena_new(arena, reject + 1, sizeof(Location)),
                       arena_new(arena, reject + 1, sizeof(uint32_t)), 0};
    for (uint32_t at = 0; at < function->length; at++) {
        Instruction instruction = function->code[at];
        if (instruction.opcode == DO_JUMP)
            instruction.targets[1] = moved[instruction.targets[1]];
        for (unsigned side = 0; side < 2 && opcode_is_branch(instruction.opcode); side++)
            instruction.targets[side] =
                outcomes_have(exits[at], side) ? reject : moved[instruction.targets[side]];
        if (length_with(&instruction, exits[at]) == 1)
            emit(&rewrite, at, instruction);
        else
            emit_test(&rewrite, at, exits[at], reject);
    }
    emit(&rewrite, 0, (Instruction){.opcode = DO_REJECT, .result = NO_RESULT});
    free(moved);
    function_add_constant(function, 0, arena);
    function_add_constant(function, 1, arena);
    function->code = rewrite.code;
    function->locations = rewrite.locations;
    function->blocks = rewrite.blocks;
    function->length = rewrite.length;
}

const Program *with_early_exits(Analysis *analysis, Arena *arena, uint64_t *count) {
    const Program *old = analysis->program;
    Program *program = NULL;
    Trial trial = {.analysis = analysis};
    bool *is_done = xcalloc(old->functions.count, sizeof *is_done);
    for (size_t i = 1; i < analysis->contexts.count && !analysis->has_failed; i++) {
        const Function *function = analysis->contexts.items[i]->function;
        size_t index = address_object(function->address) - 1;
        if (!analysis->contexts.items[i]->before || is_done[index] ||
            (function->location.file && function->location.file->is_harness))
            continue;
        is_done[index] = true;
        Outcomes *exits = arena_new(&analysis->arena, function->length, sizeof *exits);
        uint32_t found = find_exits(&trial, function, exits);
        if (!found)
            continue;
        if (!program)
            program = program_copy_functions(old, arena);
        add_exits(&program->functions.items[index], exits, arena);
        *count += found;
    }
    free(is_done);
    STACK_FREE(trial.doomed);
    STACK_FREE(trial.viable);
    return program ? program : old;
}
