#include "frontend/code.h"
#include "frontend/frontend.h"

#include <inttypes.h>

static const char *const opcode_names[DO_UNSUPPORTED + 1] = {
    [OP_ADD] = "add",
    [OP_SUB] = "sub",
    [OP_MUL] = "mul",
    [OP_UDIV] = "udiv",
    [OP_SDIV] = "sdiv",
    [OP_UREM] = "urem",
    [OP_SREM] = "srem",
    [OP_AND] = "and",
    [OP_OR] = "or",
    [OP_XOR] = "xor",
    [OP_SHL] = "shl",
    [OP_LSHR] = "lshr",
    [OP_ASHR] = "ashr",
    [OP_COUNT_ONES] = "count-ones",
    [OP_LEADING_ZEROS] = "leading-zeros",
    [OP_TRAILING_ZEROS] = "trailing-zeros",
    [OP_EQ] = "eq",
    [OP_ULT] = "ult",
    [OP_SLT] = "slt",
    [OP_ADD_OVERFLOWS] = "add-overflows",
    [OP_SUB_OVERFLOWS] = "sub-overflows",
    [OP_MUL_OVERFLOWS] = "mul-overflows",
    [DO_CHECKED_ADD] = "checked-add",
    [DO_CHECKED_SUB] = "checked-sub",
    [DO_CHECKED_MUL] = "checked-mul",
    [DO_MOVE] = "move",
    [DO_UNSET] = "unset",
    [DO_ZEXT] = "zext",
    [DO_SEXT] = "sext",
    [DO_TRUNCATE] = "truncate",
    [DO_FLOAT] = "float",
    [DO_INDEX] = "index",
    [DO_LOAD] = "load",
    [DO_STORE] = "store",
    [DO_ALLOCATE] = "allocate",
    [DO_END_LOCAL] = "end-local",
    [DO_CHECK] = "check",
    [DO_JUMP] = "jump",
    [DO_BRANCH_EQ] = "branch-eq",
    [DO_BRANCH_ULT] = "branch-ult",
    [DO_BRANCH_SLT] = "branch-slt",
    [DO_CALL] = "call",
    [DO_RETURN] = "return",
    [DO_UNSUPPORTED] = "unsupported",
};

static void put_operand(const Program *program, const Function *function, Operand operand,
                        FILE *out) {
    if (operand >= 0) {
        fprintf(out, " r%" PRId32, operand);
        return;
    }
    uint64_t bits = function->constants[~operand];
    const Function *callee = program_function_at(program, bits);
    const Global *global = program_global_at(program, bits);
    if (callee)
        fprintf(out, " %s", callee->name);
    else if (global)
        fprintf(out, " &%s%+" PRId64, global->name ? global->name : "literal",
                address_offset(bits));
    else
        fprintf(out, " %" PRIu64, bits);
}

static void put_details(const Instruction *instruction, FILE *out) {
    unsigned opcode = instruction->opcode;
    if (opcode_is_branch(opcode))
        fprintf(out, " ? %" PRIu32 " : %" PRIu32, instruction->targets[1], instruction->targets[0]);
    else if (opcode == DO_JUMP)
        fprintf(out, " %" PRIu32, instruction->targets[1]);
    else if (opcode == DO_LOAD || opcode == DO_STORE || opcode == DO_INDEX)
        fprintf(out, " %s%" PRId64, opcode == DO_INDEX ? "*" : "@", instruction->offset);
    else if (opcode == DO_ZEXT || opcode == DO_SEXT || opcode == DO_TRUNCATE)
        fprintf(out, " from %u", instruction->detail);
    else if (opcode == DO_FLOAT)
        fprintf(out, " operator %u to %" PRId64, instruction->detail, instruction->offset);
    else if (opcode == DO_CHECK)
        fprintf(out, " %s", fault_names[instruction->detail]);
    else if (opcode == DO_UNSUPPORTED)
        fprintf(out, " %s", instruction->construct);
}

static void put_instruction(const Program *program, const Function *function, uint32_t at,
                            FILE *out) {
    const Instruction *instruction = &function->code[at];
    Location location = function->locations[at];
    fprintf(out, "%5" PRIu32 " %5" PRIu32 ":%-3" PRIu32 " ", at, location.line, location.column);
    if (instruction->result != NO_RESULT)
        fprintf(out, "r%" PRId32 "%s = ", instruction->result,
                result_count(instruction) == 2 ? ", next" : "");
    fputs(opcode_names[instruction->opcode], out);
    if (instruction->width)
        fprintf(out, ".%u", instruction->width);
    for (unsigned i = 0; i < instruction_operand_count(instruction); i++) {
        Operand operand = i == 0 ? instruction->a : instruction->b;
        if (i > 0 && instruction->opcode == DO_CALL)
            operand = function->arguments[instruction->call.first + i - 1];
        put_operand(program, function, operand, out);
    }
    put_details(instruction, out);
    fputc('\n', out);
}

static const char *type_text(const Type *type) {
    return type && type->spelling ? type->spelling : "?";
}

static void put_function(const Program *program, const Function *function, FILE *out) {
    fprintf(out, "function %s: %s, %" PRIu32 " registers\n", function->name,
            type_text(function->type), function->register_count);
    for (size_t i = 0; i < function->variable_count; i++) {
        const Variable *variable = &function->variables[i];
        fprintf(out, "  %s %s r%" PRId32 ": %s\n", variable->name,
                variable->is_in_memory ? "at" : "in", variable->home, type_text(variable->type));
    }
    for (uint32_t at = 0; at < function->length; at++)
        put_instruction(program, function, at, out);
}

void frontend_dump(const Program *program, FILE *out) {
    FOR_EACH (global, program->globals)
        if (global->name)
            fprintf(out, "global %s: %s, %" PRIu64 " bytes\n", global->name,
                    type_text(global->type), global->size);
    FOR_EACH (function, program->functions)
        if (function->code)
            put_function(program, function, out);
}
