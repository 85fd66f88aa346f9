#include "frontend/code.h"

static const Instruction nothing = {.opcode = DO_JUMP, .result = NO_RESULT};

void code_init(Code *code) {
    *code = (Code){0};
    PUSH(code->scope_parents, UNKNOWN_SCOPE);
    code->last = code_label(code);
}

void code_free(Code *code) {
    STACK_FREE(code->steps);
    STACK_FREE(code->registers);
    STACK_FREE(code->constants);
    STACK_FREE(code->arguments);
    STACK_FREE(code->scope_parents);
    STACK_FREE(code->block_locals);
}

Operand code_register(Code *code, bool is_fixed) {
    PUSH(code->registers, (Register){.is_fixed = is_fixed, .definition = NO_STEP});
    return (Operand)code->registers.count - 1;
}

Operand code_constant(Code *code, uint64_t bits) {
    PUSH(code->constants, bits);
    return ~((Operand)code->constants.count - 1);
}

StepId code_label(Code *code) {
    PUSH(code->steps, (Step){.instruction = nothing, .next = {NO_STEP, NO_STEP}});
    return (StepId)code->steps.count - 1;
}

void code_place(Code *code, StepId label) {
    if (code->last != NO_STEP)
        code->steps.items[code->last].next[1] = label;
    code->steps.items[label].location = code->location;
    code->steps.items[label].scope = code->scope;
    code->last = label;
}

void code_jump(Code *code, StepId label) {
    StepId jump = code_emit(code, nothing);
    code->steps.items[jump].next[1] = label;
    code->last = NO_STEP;
}

StepId code_emit(Code *code, Instruction instruction) {
    StepId id = code_label(code);
    code_place(code, id);
    code->steps.items[id].instruction = instruction;
    if (step_first_exit(&code->steps.items[id]) != 1)
        code->last = NO_STEP;
    return id;
}

Operand code_compute(Code *code, Instruction instruction) {
    instruction.result = code_register(code, false);
    code->registers.items[instruction.result].definition = code_emit(code, instruction);
    return instruction.result;
}

Operand *code_operand(Code *code, Instruction *instruction, unsigned index) {
    if (index == 0)
        return &instruction->a;
    if (instruction->opcode == DO_CALL)
        return &code->arguments.items[instruction->call.first + index - 1];
    return &instruction->b;
}

unsigned code_count_uses(Code *code, Step *step, Operand operand) {
    unsigned uses = 0;
    for (unsigned i = 0; i < instruction_operand_count(&step->instruction); i++)
        uses += *code_operand(code, &step->instruction, i) == operand;
    return uses;
}

unsigned step_first_exit(const Step *step) {
    unsigned opcode = step->instruction.opcode;
    return opcode_is_branch(opcode) ? 0 : opcode == DO_RETURN || opcode == DO_UNSUPPORTED ? 2 : 1;
}

void step_remove(Step *step) {
    step->instruction = nothing;
}

void code_survey(Code *code) {
    FOR_EACH (step, code->steps)
        step->predecessors = 0;
    FOR_EACH (entry, code->registers)
        entry->uses = 0;
    STACK(StepId) pending = {0};
    PUSH(pending, 0);
    while (pending.count) {
        Step *step = &code->steps.items[POP(pending)];
        if (step->predecessors++)
            continue;
        for (unsigned i = step_first_exit(step); i < 2; i++)
            PUSH(pending, step->next[i]);
        for (unsigned i = 0; i < instruction_operand_count(&step->instruction); i++) {
            Operand operand = *code_operand(code, &step->instruction, i);
            if (!is_constant(operand))
                code->registers.items[operand].uses++;
        }
    }
    STACK_FREE(pending);
    FOR_EACH (step, code->steps)
        if (!step->predecessors)
            step_remove(step);
}
