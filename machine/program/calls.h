/* What instructions call, read and assign, and where they jump. */
#pragma once

#include "machine/program/program.h"

/* The function that an instruction calls by name, or NULL. */
const Function *direct_callee(const Program *program, const Function *function,
                              const Instruction *instruction);

typedef enum {
    RETURNS,       /* Or may. */
    ALWAYS_FAULTS, /* A failed assertion, or abort. */
    ALWAYS_EXITS,
} Ending;

/* How a call of the function ends. It may be NULL, for an unknown one. */
Ending function_ending(const Function *function);

/* How many registers, from `result` on, the instruction assigns. */
static inline unsigned result_count(const Instruction *instruction) {
    if (instruction->result == NO_RESULT)
        return 0;
    return instruction->opcode == DO_CALL ? instruction->detail : 1;
}

/* Its operands are a, and then b or a call's arguments. */
unsigned instruction_operand_count(const Instruction *instruction);
bool instruction_assigns(const Instruction *instruction, Operand operand);
/* On the stack, or with malloc. */
bool instruction_makes_object(const Program *program, const Function *function,
                              const Instruction *instruction);
bool instruction_reads(const Function *function, const Instruction *instruction, Operand operand);

/* Of the register. If there is one, and `last` is not NULL, that is set to the last. */
unsigned count_definitions(const Function *function, Operand home, const Instruction **last);
/* By instruction, and one more for the function's end. */
bool *find_jump_targets(const Function *function, Arena *arena);
