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

/* Takes out `removed` instructions, 0 or 1. */
static void splice(Function *function, uint32_t at, uint32_t removed, const Instruction *code,
                   const Location *places, uint32_t count, Arena *arena) {
    uint32_t length = function->length + count - removed;
    Instruction *all = arena_new(arena, length, sizeof *all);
    Location *locations = arena_new(arena, length, sizeof *locations);
    uint32_t *blocks = arena_new(arena, length, sizeof *blocks);
    for (uint32_t to = 0; to < length; to++) {
        bool is_new = to >= at && to < at + count;
        uint32_t from = to < at ? to : is_new ? at : to + removed - count;
        all[to] = is_new ? code[to - at] : function->code[from];
        locations[to] = is_new && places ? places[to - at] : function->locations[from];
        blocks[to] = function->blocks ? function->blocks[from] : 0;
        if (all[to].opcode != DO_JUMP && !opcode_is_branch(all[to].opcode))
            continue;
        for (uint32_t *target = all[to].targets; target < all[to].targets + 2; target++)
            *target += is_new ? at : *target > at ? count - removed : 0;
    }
    function->code = all;
    function->locations = locations;
    function->blocks = blocks;
    function->length = length;
}

void function_insert(Function *function, uint32_t at, const Instruction *code, uint32_t count,
                     Arena *arena) {
    splice(function, at, 0, code, NULL, count, arena);
}

void function_replace(Function *function, uint32_t at, const Instruction *code,
                      const Location *locations, uint32_t count, Arena *arena) {
    splice(function, at, 1, code, locations, count, arena);
}
