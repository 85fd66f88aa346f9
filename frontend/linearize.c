/* From the graph of steps to a list of instructions over few registers. */
#include "frontend/code.h"
#include "frontend/map.h"

enum { UNASSIGNED = -1 };

static bool is_idle(const Code *code, StepId id) {
    const Step *step = &code->steps.items[id];
    return step->instruction.opcode == DO_JUMP && step->next[1] != id;
}

/* The source's order is kept, except that a step with one way in follows it at once. */
void code_lay_out(Code *code) {
    size_t count = code->steps.count;
    StepId *places = xcalloc(count, sizeof *places); /* From 1. */
    __typeof__(code->steps) ordered = {0};
    StepId entry = is_idle(code, 0) ? code->steps.items[0].next[1] : 0;
    for (StepId start = 0; start < count; start++) {
        StepId id = start ? start : entry;
        while (code->steps.items[id].predecessors && !places[id]) {
            Step step = code->steps.items[id];
            PUSH(ordered, step);
            places[id] = (StepId)ordered.count;
            if (step_first_exit(&step) != 1 || step.instruction.opcode == DO_JUMP)
                break;
            StepId following = id + 1;
            while (following < count &&
                   (places[following] || !code->steps.items[following].predecessors))
                following++;
            id = step.next[1];
            if (id != following && (places[id] || code->steps.items[id].predecessors > 1)) {
                step_remove(&step);
                PUSH(ordered, step);
                break;
            }
        }
    }
    for (StepId at = 0; at < ordered.count; at++) {
        Step *step = &ordered.items[at];
        unsigned opcode = step->instruction.opcode;
        bool jumps = opcode == DO_JUMP || opcode_is_branch(opcode);
        for (unsigned i = step_first_exit(step); i < 2; i++) {
            step->next[i] = jumps ? places[step->next[i]] - 1 : at + 1;
            if (jumps)
                step->instruction.targets[i] = step->next[i];
        }
    }
    free(places);
    STACK_FREE(code->steps);
    code->steps = ordered;
}

typedef struct {
    Operand temporary;
    LiveRange range;
} Candidate;

static int compare_starts(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return (a->range.first > b->range.first) - (a->range.first < b->range.first);
}

/* Fixed registers keep their order, so the arguments stay first. Returns how many are needed. */
static uint32_t assign_registers(Code *code, Operand assigned[]) {
    Liveness liveness = liveness_of(code);
    STACK(Candidate) candidates = {0};
    Operand fixed = 0;
    for (Operand i = 0; i < (Operand)code->registers.count; i++) {
        assigned[i] = code_is_temporary(code, i) ? UNASSIGNED : fixed++;
        if (code_is_temporary(code, i) && liveness.ranges[i].first != UINT32_MAX)
            PUSH(candidates, (Candidate){i, liveness.ranges[i]});
    }
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof(Candidate), compare_starts);
    STACK(uint32_t) busy_until = {0};
    FOR_EACH (candidate, candidates) {
        size_t slot = 0;
        while (slot < busy_until.count && busy_until.items[slot] >= candidate->range.first)
            slot++;
        if (slot == busy_until.count)
            PUSH(busy_until, 0);
        busy_until.items[slot] = candidate->range.last;
        assigned[candidate->temporary] = fixed + (Operand)slot;
    }
    uint32_t count = (uint32_t)fixed + (uint32_t)busy_until.count;
    STACK_FREE(busy_until);
    STACK_FREE(candidates);
    liveness_free(&liveness);
    return count ? count : 1;
}

typedef struct {
    Code *code;
    Operand *registers;
    Map constant_numbers; /* From 1. */
    STACK(uint64_t) constants;
} Renaming;

static Operand renamed(Renaming *renaming, Operand operand) {
    if (!is_constant(operand))
        return renaming->registers[operand];
    uint64_t bits = code_bits(renaming->code, operand);
    size_t *number = &map_at_bytes(&renaming->constant_numbers, &bits, sizeof bits)->number;
    if (!*number) {
        PUSH(renaming->constants, bits);
        *number = renaming->constants.count;
    }
    return ~(Operand)(*number - 1);
}

void code_finish(Code *code, Function *function, Variable variables[], Arena *arena) {
    Renaming renaming = {.code = code,
                         .registers = xcalloc(code->registers.count, sizeof(Operand))};
    function->register_count = assign_registers(code, renaming.registers);
    function->length = (uint32_t)code->steps.count;
    Instruction *instructions = arena_new(arena, function->length, sizeof *instructions);
    Location *locations = arena_new(arena, function->length, sizeof *locations);
    uint32_t *blocks = arena_new(arena, function->length, sizeof *blocks);
    for (uint32_t at = 0; at < function->length; at++) {
        blocks[at] = code->steps.items[at].scope;
        Instruction *instruction = &instructions[at];
        *instruction = code->steps.items[at].instruction;
        locations[at] = code->steps.items[at].location;
        if (instruction->result != NO_RESULT)
            instruction->result = renaming.registers[instruction->result];
        for (unsigned i = 0; i < instruction_operand_count(instruction); i++) {
            Operand *operand = code_operand(code, instruction, i);
            *operand = renamed(&renaming, *operand);
        }
    }
    for (size_t i = 0; i < function->variable_count; i++)
        variables[i].home = renaming.registers[variables[i].home];
    function->code = instructions;
    function->locations = locations;
    function->blocks = blocks;
    function->block_parents =
        arena_copy(arena, code->scope_parents.items, code->scope_parents.count, sizeof(ScopeId));
    function->variables = arena_copy(arena, variables, function->variable_count, sizeof *variables);
    function->arguments =
        arena_copy(arena, code->arguments.items, code->arguments.count, sizeof(Operand));
    function->constant_count = (uint32_t)renaming.constants.count;
    function->constants = arena_adopt(arena, renaming.constants.items);
    map_free(&renaming.constant_numbers);
    free(renaming.registers);
}
