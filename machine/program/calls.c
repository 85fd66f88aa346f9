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
