#include "finitizations/building/arrays.h"

#include "finitizations/building/lengths.h"
#include "finitizations/building/matches.h"
#include "finitizations/building/members.h"
#include "finitizations/building/scalars.h"
#include <string.h>

static ObjectClass *array_class(Builder *builder, const ShapeBuilder *shape,
                                const FieldBuilder *field, const Node *array) {
    int parameter = field_parameter(shape, field);
    FOR_EACH (object_class, builder->classes)
        if ((*object_class)->array == array && (*object_class)->parameter == parameter &&
            matches_equal((*object_class)->matches, field->matches))
            return *object_class;
    const char *name =
        field->member ? field->member->name
                      : ARENA_FORMAT(&builder->space->arena, "%s_items", shape->object_class->name);
    bool can_be_lent = true;
    for (size_t i = 0; field->rule && i < field->rule->options.count; i++)
        can_be_lent &= field->rule->options.items[i].kind == OPTION_ARRAY ||
                       field->rule->options.items[i].kind == OPTION_NUMBERS ||
                       field->rule->options.items[i].kind == OPTION_DANGLING;
    const ObjectClass *holder = shape->object_class;
    bool is_of_main = holder->role == ROLE_ARGUMENTS && strcmp(builder->entry->name, "main") == 0 &&
                      field->base.type->kind == TYPE_POINTER &&
                      field->base.type->target->kind == TYPE_POINTER;
    bool has_element = field->rule && field->rule->element;
    return class_add(
        builder,
        (ObjectClass){.role = ROLE_ARRAY,
                      .type = has_element ? field->rule->element : field->base.type->target,
                      .name = name,
                      .key = ARENA_FORMAT(&builder->arena, "%s[]", field->key),
                      .matches = field->matches,
                      .array = array,
                      .can_be_lent = can_be_lent,
                      .ends_in_null = is_of_main,
                      .is_borrowed = is_of_main || holder->ends_in_null,
                      .parameter = parameter});
}

static bool target_length(const ObjectClass *object_class, uint64_t elements, Term guard,
                          PatternList *targets) {
    size_t before = targets->count;
    FOR_EACH (shape, object_class->shapes)
        if ((*shape)->type->length == elements)
            PUSH(*targets, (TargetPattern){.kind = PATTERN_SHAPE, .shape = *shape, .guard = guard});
    return targets->count > before;
}

static Term guard_for(Builder *builder, ShapeBuilder *shape, const FieldBuilder *field,
                      const Wide *values) {
    Terms *terms = builder->terms;
    Term guard = 0;
    for (size_t i = 0; field->rule && i < field->rule->statement->sibling_count; i++) {
        FieldBuilder *sibling = sibling_field(builder, shape, field->rule, field->siblings[i]);
        if (values_count(sibling->narrowed) == 1)
            continue;
        Term equal =
            field_is_among(builder, sibling, values_between(values[i], values[i], &builder->arena));
        guard = guard ? term_binary(terms, OP_AND, guard, equal) : equal;
    }
    return guard;
}

static bool target_array(Builder *builder, ObjectClass *object_class, uint64_t length, Term guard,
                         PatternList *targets) {
    bool is_string = object_class->array->kind == NODE_STRING;
    uint64_t elements = length + (is_string || object_class->ends_in_null);
    if (!elements) {
        PUSH(*targets, (TargetPattern){.kind = PATTERN_CONSTANT, .guard = guard});
        return true;
    }
    if (!target_length(object_class, elements, guard, targets)) {
        if (!lay_out(builder, object_class, length))
            return false;
        target_length(object_class, elements, guard, targets);
    }
    int parameter = object_class->parameter;
    if (parameter == NO_PARAMETER || builder->entry->variables[parameter].mark != MARK_ALIAS)
        return true;
    /* With no lengths given, it can be the tail of a string of any length. */
    PUSH(*targets, (TargetPattern){.kind = PATTERN_TYPE,
                                   .type = object_class->type,
                                   .is_text = is_string,
                                   .run = is_string && !object_class->array->left ? 0 : elements,
                                   .guard = guard});
    return true;
}

bool target_arrays(Builder *builder, ShapeBuilder *shape, FieldBuilder *field, const Node *array,
                   PatternList *targets) {
    LengthList lengths = {0};
    bool ok = list_lengths(builder, shape, field->rule, field->siblings, array, &lengths);
    ObjectClass *object_class = array_class(builder, shape, field, array);
    FOR_EACH (length, lengths)
        ok = ok && target_array(builder, object_class, length->length,
                                guard_for(builder, shape, field, length->siblings), targets);
    STACK_FREE(lengths);
    return ok;
}

/* The most links to these arrays that one object of the class has. */
static uint64_t count_links(const ObjectClass *holder, const ObjectClass *arrays) {
    uint64_t most = 0;
    FOR_EACH (shape, holder->shapes) {
        uint64_t links = 0;
        FOR_EACH (field, (*shape)->fields) {
            bool holds = false;
            FOR_EACH (pattern, field->targets)
                holds |= pattern->kind == PATTERN_SHAPE && pattern->shape->object_class == arrays;
            links += holds;
        }
        most = links > most ? links : most;
    }
    return most;
}

static uint64_t count_holders(const Builder *builder, const ObjectClass *arrays) {
    uint64_t total = 0;
    FOR_EACH (object_class, builder->classes)
        total += count_links(*object_class, arrays) * (*object_class)->count;
    return total > MAX_INPUT_FIELDS ? MAX_INPUT_FIELDS : total;
}

/* Whether `arrays` can lie in `holder`, through any number of other arrays. */
static bool can_lie_in(const Builder *builder, const ObjectClass *arrays, const ObjectClass *holder,
                       AddressSet **seen) {
    FOR_EACH (inner, builder->classes)
        if ((*inner)->role == ROLE_ARRAY && count_links(holder, *inner) && set_add(seen, *inner) &&
            (*inner == arrays || can_lie_in(builder, arrays, *inner, seen)))
            return true;
    return false;
}

/* There is an array for each link that can hold one, unless they nest without end. */
void count_arrays(Builder *builder) {
    FOR_EACH (object_class, builder->classes) {
        AddressSet *seen = NULL;
        if ((*object_class)->role == ROLE_ARRAY &&
            can_lie_in(builder, *object_class, *object_class, &seen)) {
            (*object_class)->is_pooled = builder->evaluator.used_scope = true;
            (*object_class)->count = (uint64_t)builder->space->scope;
        }
        set_free(&seen);
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (object_class, builder->classes) {
            if ((*object_class)->role != ROLE_ARRAY || (*object_class)->is_pooled)
                continue;
            uint64_t count = count_holders(builder, *object_class);
            has_grown |= count > (*object_class)->count;
            (*object_class)->count = count;
        }
    }
}
