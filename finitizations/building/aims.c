/* What each link may point at: by its rule, by its parameter's mark, or by its C type. */
#include "finitizations/building/builder.h"

#include <string.h>

int slot_parameter(const Draft *draft, const Slot *slot) {
    const Family *family = draft->family;
    if (family->role == ROLE_ARGUMENTS)
        return (int)(slot->field.bit_offset / 64);
    bool is_cell = family->role == ROLE_OWN && family->type->kind == TYPE_POINTER;
    return is_cell ? family->parameter : NO_PARAMETER;
}

static const Family *own_target(const Builder *builder, const Draft *draft, const Slot *slot) {
    int parameter = slot_parameter(draft, slot);
    return parameter == NO_PARAMETER ? NULL
                                     : own_family(builder, parameter, draft->family->depth + 1);
}

static ParameterMark slot_mark(const Builder *builder, const Draft *draft, const Slot *slot) {
    int parameter = slot_parameter(draft, slot);
    return parameter == NO_PARAMETER ? MARK_NONE : builder->entry->variables[parameter].mark;
}

/* A cell is never shared, so that its invariant always has a field to start from. */
static void aim_at_own(const Family *own, ParameterMark mark, AimList *aims) {
    PUSH(*aims, (Aim){.kind = AIM_FAMILY, .family = own});
    if (mark == MARK_ALIAS && own->type->kind != TYPE_POINTER)
        PUSH(*aims, (Aim){.kind = AIM_TYPE, .type = own->type});
}

static Aim global_aim(const Builder *builder, const Global *global) {
    FOR_EACH (family, builder->families)
        if ((*family)->global == global)
            return (Aim){.kind = AIM_FAMILY, .family = *family};
    return (Aim){.kind = AIM_CONSTANT, .offset = global->address};
}

static bool aim_at_route(Builder *builder, const Slot *slot, const Option *option, AimList *aims) {
    const Route *route = &option->route;
    Aim aim = {.kind = AIM_TYPE, .type = route->head};
    if (option->kind == OPTION_SELF)
        aim = (Aim){.kind = AIM_SELF, .offset = slot->self};
    else if (route->pointee)
        aim = (Aim){.kind = AIM_POINTEE,
                    .key = route->pointee,
                    .index = route->steps[route->step_count - route->inner_steps - 1].index};
    else if (route->global)
        aim = global_aim(builder, route->global);
    else if (!require_type(builder, route->head))
        return false;
    for (size_t i = 0; i < option->offset_count; i++) {
        PUSH(*aims, aim);
        TOP(*aims).offset += option->offsets[i];
    }
    return spend(builder, option->offset_count);
}

/* Replaces each aim by one for each of the amounts. */
static bool shift_aims(Builder *builder, const Node *amounts, bool is_negative, AimList *aims) {
    Values values;
    if (!evaluate_values(&builder->evaluator, amounts, &values))
        return false;
    if (values_count(values) > MAX_LISTED_VALUES)
        return document_error(&builder->finitization->document, amounts->span, builder->error,
                              "a link can have at most %d tags or numbers", MAX_LISTED_VALUES);
    if (!spend(builder, aims->count * (uint64_t)values_count(values)))
        return false;
    AimList shifted = {0};
    FOR_EACH (aim, *aims) {
        for (size_t i = 0; i < values.count; i++) {
            for (Wide amount = values.items[i].low; amount <= values.items[i].high; amount++) {
                PUSH(shifted, *aim);
                TOP(shifted).offset += (uint64_t)(is_negative ? -amount : amount);
            }
        }
    }
    STACK_FREE(*aims);
    *aims = shifted;
    return true;
}

static bool aim_at_option(Builder *builder, Draft *draft, Slot *slot, const Option *option,
                          AimList *aims) {
    const Family *own = own_target(builder, draft, slot);
    switch (option->kind) {
    case OPTION_NUMBERS:
        PUSH(*aims, (Aim){.kind = AIM_CONSTANT});
        return shift_aims(builder, option->node, false, aims);
    case OPTION_FUNCTION:
        PUSH(*aims, (Aim){.kind = AIM_CONSTANT, .offset = option->node->function->address});
        return true;
    case OPTION_ARRAY:
        return aim_at_arrays(builder, draft, slot, option->node, aims);
    default:
        if (!own || option->node->kind != NODE_TYPE || !types_match(option->route.head, own->type))
            return aim_at_route(builder, slot, option, aims);
        aim_at_own(own, slot_mark(builder, draft, slot), aims);
        return true;
    }
}

static bool aim_by_rule(Builder *builder, Draft *draft, Slot *slot) {
    bool ok = true;
    FOR_EACH (option, slot->rule->options) {
        AimList aims = {0};
        ok = ok && aim_at_option(builder, draft, slot, option, &aims);
        for (const Shift *shift = option->shifts; ok && shift; shift = shift->next)
            ok = shift_aims(builder, shift->amounts, shift->is_negative, &aims);
        FOR_EACH (aim, aims)
            PUSH(slot->aims, *aim);
        STACK_FREE(aims);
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
static const char *likely_length(Builder *builder, const Draft *draft, const Slot *slot) {
    static const char *const hints[] = {"cap",  "alloc", "slots", "buckets",
                                        "size", "len",   "count", ""};
    const char *dot = strrchr(slot->key, '.');
    size_t prefix = dot ? (size_t)(dot - slot->key) + 1 : 0;
    for (size_t i = 0; prefix && i < COUNT_OF(hints); i++)
        FOR_EACH (other, draft->slots)
            if (other->field.type->kind == TYPE_INTEGER && !other->field.is_link &&
                strncmp(other->key, slot->key, prefix) == 0 &&
                !strpbrk(other->key + prefix, ".[") && strstr(other->key + prefix, hints[i]))
                return ARENA_FORMAT(&builder->arena, ".%s", other->key + prefix);
    return "0 .. scope";
}

void leave_unsettled(Builder *builder, const Draft *draft, Slot *slot) {
    Arena *arena = &builder->space->arena;
    const Type *target = slot->field.type->target;
    const char *domain = "opaque", *other = "";
    if (target && target->kind == TYPE_FUNCTION)
        domain = fitting_function(builder->finitization->program, target);
    else if (type_is_plain_char(target))
        domain = "string | null";
    else if (type_has_objects(target))
        domain = ARENA_FORMAT(arena, "array[%s]", likely_length(builder, draft, slot));
    else
        other = " if it is never followed, or else with the struct that it points to";
    slot->aims.count = 0;
    slot->field.unsettled =
        ARENA_FORMAT(arena, "`%s` has no domain; settle it in a .fin file with `%s in %s`%s",
                     slot->key, slot->key, domain, other);
    add_note(builder, (Note){ARENA_FORMAT(arena, "%s", slot->key),
                             ARENA_FORMAT(arena, "in %s", domain), NULL, true});
}

/* A global that an invariant mentions may be a sentinel. */
static void aim_at_sentinels(Builder *builder, Slot *slot, const Type *target) {
    FOR_EACH (global, builder->finitization->mentioned)
        if ((*global)->type == target && !has_global(&builder->finitization->roots, *global))
            PUSH(slot->aims, global_aim(builder, *global));
}

static bool aim_by_type(Builder *builder, Draft *draft, Slot *slot) {
    static const Node any_string = {.kind = NODE_STRING};
    const Type *target = slot->field.type->target;
    const Family *own = own_target(builder, draft, slot);
    ParameterMark mark = slot_mark(builder, draft, slot);
    if (own) {
        aim_at_own(own, mark, &slot->aims);
        return true;
    }
    if (type_is_plain_char(target) && slot_parameter(draft, slot) != NO_PARAMETER &&
        mark != MARK_MEMBER) {
        slot->reason = "a char * parameter is taken as text";
        slot->wording = "string[0 .. scope]";
        return aim_at_arrays(builder, draft, slot, &any_string, &slot->aims);
    }
    if (!type_has_objects(target) || !(type_is_record(target) || target->kind == TYPE_POINTER) ||
        set_has(builder->finitization->indexed, slot->member)) {
        leave_unsettled(builder, draft, slot);
        return true;
    }
    if (mark != MARK_MEMBER) {
        PUSH(slot->aims, (Aim){.kind = AIM_CONSTANT});
        aim_at_sentinels(builder, slot, target);
    }
    PUSH(slot->aims, (Aim){.kind = AIM_TYPE, .type = target});
    bool is_element = false;
    FOR_EACH (rule, builder->finitization->rules)
        is_element |= mark == MARK_MEMBER && rule->element == target;
    return target->kind == TYPE_POINTER || is_element || require_type(builder, target);
}

bool aim_link(Builder *builder, Draft *draft, Slot *slot) {
    bool has_rule = slot->rule && slot->rule->kind == RULE_LINK;
    return has_rule ? aim_by_rule(builder, draft, slot) : aim_by_type(builder, draft, slot);
}
