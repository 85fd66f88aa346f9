/* Entries that take structs by value. An input has scalars and pointers for parameters, so each
 * such struct becomes an object of its own, from which the machine loads the registers that pass
 * it. */
#include "frontend/lower.h"
#include "frontend/metadata.h"

#include <string.h>

/* clang calls the one or two registers of a small struct NAME.coerce, or NAME.coerce0 and 1. */
static bool is_part_of(LLVMValueRef argument, const Variable *parameter, uint8_t *offset) {
    const char *name = value_name(argument), *suffix = strstr(name, ".coerce");
    if (!suffix || strlen(parameter->name) != (size_t)(suffix - name) ||
        !name_starts(argument, parameter->name))
        return false;
    *offset = strcmp(suffix, ".coerce1") == 0 ? 8 : 0;
    return true;
}

static bool is_record(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

/* Returns false unless each argument register is accounted for. */
static bool find_sources(const Translation *translation, LLVMValueRef source,
                         const Function *function, ArgumentSource *sources) {
    unsigned next = 0, count = LLVMCountParams(source);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = &function->variables[i];
        if (next < count && (!is_record(parameter->type) || byval_type(source, next))) {
            sources[next++] = (ArgumentSource){.parameter = i};
            continue;
        }
        for (uint8_t offset;
             next < count && is_part_of(LLVMGetParam(source, next), parameter, &offset); next++) {
            uint64_t size =
                LLVMStoreSizeOfType(translation->layout, LLVMTypeOf(LLVMGetParam(source, next)));
            uint64_t left = parameter->type->size - offset;
            sources[next] = (ArgumentSource){i, offset, (uint8_t)(size < left ? size : left)};
        }
    }
    return next == count;
}

void describe_by_value(Translation *translation, LLVMValueRef source, Function *function) {
    Arena *arena = &translation->program->arena;
    size_t count = function->parameter_count;
    if (function->has_plain_parameters || !function->type ||
        count != function->type->member_count ||
        function->argument_count != LLVMCountParams(source) ||
        (function->argument_count && attribute_at(source, 1, "sret")))
        return;
    ArgumentSource *sources = arena_new(arena, function->argument_count, sizeof *sources);
    if (!find_sources(translation, source, function, sources))
        return;
    Variable *variables =
        arena_copy(arena, function->variables, function->variable_count, sizeof *variables);
    Type *type = arena_copy(arena, function->type, 1, sizeof *type);
    Member *members = arena_copy(arena, type->members, count, sizeof *members);
    type->members = members;
    for (size_t i = 0; i < count; i++) {
        variables[i].is_by_value = is_record(variables[i].type);
        if (variables[i].is_by_value)
            members[i].type = variables[i].type = pointer_type(translation, variables[i].type);
    }
    Function *entry = arena_copy(arena, function, 1, sizeof *entry);
    entry->type = type;
    entry->variables = variables;
    entry->has_plain_parameters = true;
    entry->argument_sources = sources;
    function->as_entry = entry;
}
