#include "machine/program/calls.h"

const Function *direct_callee(const Program *program, const Function *function,
                              const Instruction *instruction) {
    return instruction->opcode == DO_CALL && instruction->a < 0
               ? program_function_at(program, function->constants[~instruction->a])
               : NULL;
}

Ending function_ending(const Function *function) {
    Builtin builtin = function ? function->builtin : BUILTIN_NONE;
    if (builtin == BUILTIN_ASSERT_FAIL || builtin == BUILTIN_ABORT)
        return ALWAYS_FAULTS;
    return builtin == BUILTIN_EXIT ? ALWAYS_EXITS : RETURNS;
}

unsigned instruction_operand_count(const Instruction *instruction) {
    switch (instruction->opcode) {
    case DO_UNSET:
    case DO_JUMP:
    case DO_UNSUPPORTED:
    case DO_REJECT:
        return 0;
    case DO_MOVE:
    case DO_ZEXT:
    case DO_SEXT:
    case DO_TRUNCATE:
    case DO_LOAD:
    case DO_ALLOCATE:
    case DO_END_LOCAL:
    case DO_CHECK:
        return 1;
    case DO_CALL:
        return 1 + instruction->call.count;
    case DO_RETURN:
        return instruction->detail;
    default:
        return 2;
    }
}

bool instruction_assigns(const Instruction *instruction, Operand operand) {
    return operand >= 0 && operand >= instruction->result &&
           operand < instruction->result + (Operand)result_count(instruction);
}

bool instruction_makes_object(const Program *program, const Function *function,
                              const Instruction *instruction) {
    const Function *callee = direct_callee(program, function, instruction);
    return instruction->opcode == DO_ALLOCATE || (callee && callee->builtin == BUILTIN_MALLOC);
}

bool instruction_reads(const Function *function, const Instruction *instruction, Operand operand) {
    for (unsigned i = 0; i < instruction_operand_count(instruction); i++)
        if (instruction_operand(function, instruction, i) == operand)
            return true;
    return false;
}

unsigned count_definitions(const Function *function, Operand home, const Instruction **last) {
    unsigned count = 0;
    for (const Instruction *at = function->code; at < function->code + function->length; at++) {
        count += instruction_assigns(at, home);
        if (last && instruction_assigns(at, home))
            *last = at;
    }
    return count;
}

bool *find_jump_targets(const Function *function, Arena *arena) {
    bool *is_target = arena_new(arena, function->length + 1, sizeof(bool));
    for (const Instruction *at = function->code; at < function->code + function->length; at++) {
        if (opcode_is_branch(at->opcode))
            is_target[at->targets[0]] = true;
        if (opcode_is_branch(at->opcode) || at->opcode == DO_JUMP)
            is_target[at->targets[1]] = true;
    }
    return is_target;
}
