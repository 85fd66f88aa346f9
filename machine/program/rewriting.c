#include "machine/program/rewriting.h"

Program *program_copy_functions(const Program *program, Arena *arena) {
    Program *copy = arena_copy(arena, program, 1, sizeof *program);
    copy->functions.items =
        arena_copy(arena, program->functions.items, program->functions.count, sizeof(Function));
    return copy;
}

Operand function_add_constant(Function *function, uint64_t value, Arena *arena) {
    uint64_t *constants = arena_new(arena, function->constant_count + 1, sizeof *constants);
    for (uint32_t i = 0; i < function->constant_count; i++)
        constants[i] = function->constants[i];
    constants[function->constant_count] = value;
    function->constants = constants;
    return ~(Operand)function->constant_count++;
}

void function_insert(Function *function, uint32_t at, const Instruction *code, uint32_t count,
                     Arena *arena) {
    uint32_t length = function->length + count;
    Instruction *all = arena_new(arena, length, sizeof *all);
    Location *locations = arena_new(arena, length, sizeof *locations);
    uint32_t *blocks = arena_new(arena, length, sizeof *blocks);
    for (uint32_t to = 0; to < length; to++) {
        bool is_new = to >= at && to < at + count;
        uint32_t from = to < at ? to : is_new ? at : to - count;
        all[to] = is_new ? code[to - at] : function->code[from];
        locations[to] = function->locations[from];
        blocks[to] = function->blocks ? function->blocks[from] : 0;
        if (all[to].opcode != DO_JUMP && !opcode_is_branch(all[to].opcode))
            continue;
        for (uint32_t *target = all[to].targets; target < all[to].targets + 2; target++)
            *target += is_new ? at : *target > at ? count : 0;
    }
    function->code = all;
    function->locations = locations;
    function->blocks = blocks;
    function->length = length;
}
