/* The input of one call in a sequence: that of an entry which is like the function, but takes
 * numbers where the caller gives the arguments, under rules that make no global an input. */
#include "finitizations/building/scalars.h"
#include "finitizations/building/space.h"
#include "finitizations/language/functions.h"

#include <string.h>

static const Function *without_given(const Function *function, uint64_t given, Arena *arena) {
    static const Type number = {.kind = TYPE_INTEGER, .name = "long", .size = 8};
    Function *entry = arena_copy(arena, function, 1, sizeof *entry);
    Variable *variables =
        arena_copy(arena, function->variables, function->variable_count, sizeof *variables);
    entry->variables = variables;
    for (size_t i = 0; i < function->parameter_count && i < MAX_PARAMETERS; i++) {
        if (given >> i & 1) {
            variables[i].type = &number;
            variables[i].mark = MARK_NONE;
        }
    }
    return entry;
}

/* If the structure is itself a `char *`, its invariant says nothing of a step's strings. */
static bool is_about_structs(const Function *invariant) {
    const Type *first = invariant->parameter_count ? invariant->variables[0].type : NULL;
    return first && !(first->kind == TYPE_POINTER && type_is_plain_char(first->target));
}

/* A container only stores and compares its items. Following one still leaves a gap. */
static void make_unsettled_opaque(InputSpace *space, Terms *terms) {
    Arena *arena = &space->arena;
    FOR_EACH (shape, space->shapes) {
        Field *fields = arena_copy(arena, shape->fields, shape->field_count, sizeof *fields);
        shape->fields = fields;
        for (Field *field = fields; field < fields + shape->field_count; field++) {
            if (!field->unsettled)
                continue;
            *field =
                (Field){field->name,
                        field->type,
                        field->bit_offset,
                        field->bit_width,
                        .variable = values_variable(opaque_values(arena), field->type, 64, terms),
                        .unsettled = field->unsettled};
            PUSH(space->bounds,
                 ARENA_FORMAT(
                     arena, "%s%s%s%s is opaque: it may be kept and compared, but not followed",
                     *field->name ? "" : "*", shape->type ? shape->name : "",
                     shape->type && *field->name && *field->name != '[' ? "." : "", field->name));
        }
    }
}

/* Which invariants are not assumed says nothing here, where they are checked. */
static void drop_idle_bounds(InputSpace *space) {
    size_t count = 0;
    FOR_EACH (bound, space->bounds)
        if (strncmp(*bound, "no invariant:", strlen("no invariant:")) != 0 &&
            !strstr(*bound, "starts at its initial value"))
            space->bounds.items[count++] = *bound;
    space->bounds.count = count;
}

InputSpace *finitization_call_space(const Finitization *finitization, const Function *function,
                                    uint64_t given, int scope, Terms *terms, Error *error) {
    Arena arena = {0};
    const Function *entry = without_given(function, given, &arena);
    Finitization own = *finitization;
    own.roots = own.mentioned = (GlobalList){0};
    own.invariants = (FunctionList){0};
    FOR_EACH (invariant, finitization->invariants)
        if (is_about_structs(*invariant) && invariant_fits(*invariant, entry))
            PUSH(own.invariants, *invariant);
    InputSpace *space = build_space(&own, entry, scope, terms, NULL, error);
    STACK_FREE(own.invariants);
    if (!space) {
        arena_free(&arena);
        return NULL;
    }
    FOR_EACH (block, arena)
        arena_adopt(&space->arena, *block);
    STACK_FREE(arena);
    make_unsettled_opaque(space, terms);
    drop_idle_bounds(space);
    return space;
}
