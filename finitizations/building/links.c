#include "finitizations/building/links.h"

#include "finitizations/building/arrays.h"
#include "finitizations/building/classes.h"
#include "finitizations/building/widening.h"

#include <string.h>

static const ObjectClass *own_target(const Builder *builder, const ShapeBuilder *shape,
                                     const FieldBuilder *field) {
    int parameter = field_parameter(shape, field);
    return parameter == NO_PARAMETER
               ? NULL
               : own_class(builder, parameter, shape->object_class->depth + 1);
}

/* A cell is never shared, so that its invariant always has a field to start from. */
static void target_own(const ObjectClass *own, ParameterMark mark, PatternList *targets) {
    PUSH(*targets, (TargetPattern){.kind = PATTERN_CLASS, .object_class = own});
    if (mark == MARK_ALIAS && own->type->kind != TYPE_POINTER)
        PUSH(*targets, (TargetPattern){.kind = PATTERN_TYPE, .type = own->type});
}

static bool target_path(Builder *builder, const FieldBuilder *field, const Option *option,
                        PatternList *targets) {
    const AccessPath *access = &option->access;
    TargetPattern pattern = {
        .kind = PATTERN_TYPE, .type = access->head, .is_plain = option->node->is_plain};
    if (option->kind == OPTION_SELF)
        pattern = (TargetPattern){.kind = PATTERN_SELF, .offset = field->self};
    else if (access->pointee)
        pattern = (TargetPattern){
            .kind = PATTERN_POINTEE,
            .key = access->pointee,
            .index = access->steps[access->step_count - access->inner_steps - 1].index};
    else if (access->global)
        pattern = global_target(builder, access->global);
    else if (!(pattern.is_plain ? require_plain_type : require_type)(builder, access->head))
        return false;
    for (size_t i = 0; i < option->offset_count; i++) {
        PUSH(*targets, pattern);
        TOP(*targets).offset += option->offsets[i];
    }
    return spend(builder, option->offset_count);
}

/* Replaces each target by one for each of the amounts. */
static bool shift_targets(Builder *builder, const Node *amounts, bool is_negative,
                          PatternList *targets) {
    Values values;
    if (!evaluate_values(&builder->evaluator, amounts, &values))
        return false;
    if (values_count(values) > MAX_LISTED_VALUES)
        return document_error(&builder->finitization->document, amounts->span, builder->error,
                              "a link can have at most %d tags or numbers", MAX_LISTED_VALUES);
    if (!spend(builder, targets->count * (uint64_t)values_count(values)))
        return false;
    PatternList shifted = {0};
    FOR_EACH (pattern, *targets) {
        for (size_t i = 0; i < values.count; i++) {
            for (Wide amount = values.items[i].low; amount <= values.items[i].high; amount++) {
                PUSH(shifted, *pattern);
                TOP(shifted).offset += (uint64_t)(is_negative ? -amount : amount);
            }
        }
    }
    STACK_FREE(*targets);
    *targets = shifted;
    return true;
}

static bool target_option(Builder *builder, ShapeBuilder *shape, FieldBuilder *field,
                          const Option *option, PatternList *targets) {
    const ObjectClass *own = own_target(builder, shape, field);
    switch (option->kind) {
    case OPTION_NUMBERS:
        PUSH(*targets, (TargetPattern){.kind = PATTERN_CONSTANT});
        return shift_targets(builder, option->node, false, targets);
    case OPTION_DANGLING:
        PUSH(*targets, (TargetPattern){.kind = PATTERN_CONSTANT, .offset = dangling_address()});
        return true;
    case OPTION_FUNCTION:
        PUSH(*targets,
             (TargetPattern){.kind = PATTERN_CONSTANT, .offset = option->node->function->address});
        return true;
    case OPTION_ARRAY:
        return target_arrays(builder, shape, field, option->node, targets);
    default:
        if (!own || option->node->kind != NODE_TYPE || !types_match(option->access.head, own->type))
            return target_path(builder, field, option, targets);
        target_own(own, field_mark(builder, shape, field), targets);
        return true;
    }
}

static bool target_by_rule(Builder *builder, ShapeBuilder *shape, FieldBuilder *field) {
    bool ok = true;
    FOR_EACH (option, field->rule->options) {
        PatternList targets = {0};
        ok = ok && target_option(builder, shape, field, option, &targets);
        for (const Shift *shift = option->shifts; ok && shift; shift = shift->next)
            ok = shift_targets(builder, shift->amounts, shift->is_negative, &targets);
        FOR_EACH (pattern, targets)
            PUSH(field->targets, *pattern);
        STACK_FREE(targets);
    }
    return ok;
}

static const char *fitting_function(const Program *program, const Type *type) {
    FOR_EACH (function, program->functions)
        if (function->type == type && function->location.file &&
            !function->location.file->is_harness)
            return function->name;
    return "FUNCTION";
}

/* The sibling that most likely sizes an array: the one named like a capacity, or any integer. */
static const char *likely_length(Builder *builder, const ShapeBuilder *shape,
                                 const FieldBuilder *field) {
    static const char *const hints[] = {"cap",  "alloc", "slots", "buckets",
                                        "size", "len",   "count", ""};
    const char *dot = strrchr(field->key, '.');
    size_t prefix = dot ? (size_t)(dot - field->key) + 1 : 0;
    for (size_t i = 0; prefix && i < COUNT_OF(hints); i++)
        FOR_EACH (other, shape->fields)
            if (other->base.type->kind == TYPE_INTEGER && !other->base.is_link &&
                strncmp(other->key, field->key, prefix) == 0 &&
                !strpbrk(other->key + prefix, ".[") && strstr(other->key + prefix, hints[i]))
                return ARENA_FORMAT(&builder->arena, ".%s", other->key + prefix);
    return "0 .. scope";
}

void leave_unsettled(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    Arena *arena = &builder->space->arena;
    const Type *target = field->base.type->target;
    const char *domain = "opaque", *other = "";
    if (target && target->kind == TYPE_FUNCTION)
        domain = fitting_function(builder->finitization->program, target);
    else if (type_is_plain_char(target))
        domain = "string | null";
    else if (type_has_objects(target))
        domain = ARENA_FORMAT(arena, "array[%s]", likely_length(builder, shape, field));
    else
        other = " if it is never followed, or else with the struct that it points to";
    field->targets.count = 0;
    field->base.unsettled =
        ARENA_FORMAT(arena, "`%s` has no domain; settle it in a .fin file with `%s in %s`%s",
                     field->key, field->key, domain, other);
    add_note(builder, (Note){ARENA_FORMAT(arena, "%s", field->key),
                             ARENA_FORMAT(arena, "in %s", domain), NULL, true, false});
}

/* A global that an invariant mentions may be a sentinel. */
static void target_sentinels(Builder *builder, FieldBuilder *field, const Type *target) {
    FOR_EACH (global, builder->finitization->mentioned)
        if ((*global)->type == target && !has_global(&builder->finitization->roots, *global))
            PUSH(field->targets, global_target(builder, *global));
}

static bool target_by_type(Builder *builder, ShapeBuilder *shape, FieldBuilder *field) {
    static const Node any_string = {.kind = NODE_STRING};
    const Type *target = field->base.type->target;
    const ObjectClass *own = own_target(builder, shape, field);
    ParameterMark mark = field_mark(builder, shape, field);
    if (own) {
        target_own(own, mark, &field->targets);
        return true;
    }
    if (type_is_plain_char(target) && field_parameter(shape, field) != NO_PARAMETER &&
        mark != MARK_MEMBER) {
        field->reason = "a char * parameter is taken as text";
        field->wording = "string[0 .. scope]";
        return target_arrays(builder, shape, field, &any_string, &field->targets);
    }
    if (!type_has_objects(target) || !(type_is_record(target) || target->kind == TYPE_POINTER) ||
        set_has(builder->finitization->indexed, field->member)) {
        leave_unsettled(builder, shape, field);
        return true;
    }
    if (mark != MARK_MEMBER) {
        PUSH(field->targets, (TargetPattern){.kind = PATTERN_CONSTANT});
        target_sentinels(builder, field, target);
    }
    PUSH(field->targets, (TargetPattern){.kind = PATTERN_TYPE, .type = target});
    bool is_element = false;
    FOR_EACH (rule, builder->finitization->rules)
        is_element |= mark == MARK_MEMBER && rule->element == target;
    return target->kind == TYPE_POINTER || is_element || require_type(builder, target);
}

bool list_targets(Builder *builder, ShapeBuilder *shape, FieldBuilder *field) {
    bool has_rule = field->rule && field->rule->kind == RULE_LINK;
    if (has_rule)
        return target_by_rule(builder, shape, field);
    if (!target_by_type(builder, shape, field))
        return false;
    if (!field->base.unsettled)
        widen_link(builder, shape, field);
    return true;
}
