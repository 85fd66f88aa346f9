#include "machine/program/live_registers.h"

#include "machine/program/calls.h"
#include "support/hash_table.h"

struct LiveRegisters {
    const Instruction *instruction;
    UT_hash_handle hh;
    bool is_live[];
};

/* `visitors` holds, for each instruction, 1 + the last register that was looked for there. */
static bool is_read_from(const Function *function, uint32_t start, Operand operand,
                         Operand *visitors) {
    STACK(uint32_t) pending = {0};
    PUSH(pending, start);
    bool is_read = false;
    while (pending.count && !is_read) {
        uint32_t at = POP(pending), next[2];
        if (at >= function->length || visitors[at] == operand + 1)
            continue;
        visitors[at] = operand + 1;
        is_read = instruction_reads(function, &function->code[at], operand);
        if (!instruction_assigns(&function->code[at], operand))
            for (unsigned way = function_successors(function, at, next); way-- > 0;)
                PUSH(pending, next[way]);
    }
    STACK_FREE(pending);
    return is_read;
}

const bool *live_registers_at(LiveRegisters **known, const Function *function, uint32_t at) {
    const Instruction *instruction = &function->code[at];
    LiveRegisters *found;
    HASH_FIND_PTR(*known, &instruction, found);
    if (found)
        return found->is_live;
    found = xcalloc(1, sizeof *found + function->register_count);
    found->instruction = instruction;
    Operand *visitors = xcalloc(function->length, sizeof *visitors);
    for (uint32_t i = 0; i < function->register_count; i++)
        found->is_live[i] = is_read_from(function, at, (Operand)i, visitors);
    free(visitors);
    HASH_ADD_PTR(*known, instruction, found);
    return found->is_live;
}

void live_registers_free(LiveRegisters *known) {
    HASH_FREE(known, free);
}
