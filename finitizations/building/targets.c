#include "finitizations/building/targets.h"

#include "finitizations/building/links.h"
#include "finitizations/building/liveness.h"
#include "finitizations/building/wording.h"

#include <string.h>

typedef struct {
    Builder *builder;
    const ShapeBuilder *shape;
    const FieldBuilder *field;
    PatternList found;
    Wording wording;
} Search;

/* Whether the link can point into the class's objects, without being their owner. */
static bool can_share(const Search *search, const ObjectClass *object_class) {
    if (object_class->role == ROLE_ARGUMENTS || object_class->role == ROLE_FRESH)
        return false;
    int parameter = field_parameter(search->shape, search->field);
    if (parameter == NO_PARAMETER || object_class->role == ROLE_POOL)
        return true;
    ParameterMark mark = search->builder->entry->variables[parameter].mark;
    return mark == MARK_MEMBER || (mark == MARK_ALIAS && object_class->parameter < parameter);
}

/* An array can be pointed into if it is the one of its kind. Otherwise its owners could share it,
 * unless they become `own` links, which is worth its cost only for a parameter. */
static bool open_class(Search *search, ObjectClass *object_class) {
    bool are_several = object_class->role == ROLE_ARRAY && object_class->count > 1;
    if (are_several && object_class->can_be_lent &&
        field_mark(search->builder, search->shape, search->field) == MARK_ALIAS) {
        object_class->count += !object_class->is_lent && !object_class->is_pooled;
        object_class->is_lent = true;
    } else if (are_several) {
        add_bound(search->builder, "%s does not point into %s, of which there can be several",
                  search->field->key, object_class->key);
        return false;
    }
    object_class->is_pointed_in = true;
    return true;
}

static void add_found(Search *search, const TargetPattern *pattern, ShapeBuilder *shape,
                      uint64_t offset) {
    PUSH(search->found, (TargetPattern){.kind = PATTERN_SHAPE,
                                        .shape = shape,
                                        .offset = offset + pattern->offset,
                                        .is_sample = pattern->is_sample,
                                        .guard = pattern->guard});
}

static bool fits(const TargetPattern *pattern, const Place *place) {
    if (!types_match(place->type, pattern->type) || (pattern->is_plain && *place->path))
        return false;
    return pattern->is_text ? place->is_text && (!pattern->run || place->run == pattern->run)
                            : place->run >= pattern->run;
}

static void find_occurrences(Search *search, const TargetPattern *pattern,
                             ObjectClass *object_class) {
    FOR_EACH (shape, object_class->shapes) {
        search->builder->work += (*shape)->places.count / 64;
        FOR_EACH (place, (*shape)->places) {
            if (!fits(pattern, place))
                continue;
            if (!open_class(search, object_class))
                return;
            add_found(search, pattern, *shape, place->offset);
            if (!search->field->rule || search->field->is_widened)
                name_place(&search->wording, object_class, place, pattern->offset);
        }
    }
}

static void find_elements(Search *search, const TargetPattern *pattern, ObjectClass *object_class) {
    if (strcmp(object_class->key, pattern->key) != 0 || !open_class(search, object_class))
        return;
    FOR_EACH (shape, object_class->shapes) {
        int64_t length = object_class->role == ROLE_ARRAY ? (int64_t)(*shape)->type->length : 1;
        for (int64_t i = 0; i < length; i++)
            if (pattern->index == EVERY_INDEX || pattern->index == i)
                add_found(search, pattern, *shape, (uint64_t)i * object_class->type->size);
    }
}

/* A parameter that points at a struct of links alone is a head, which lies in no other object. */
static bool is_bare_head(const Search *search, const TargetPattern *pattern) {
    return pattern->kind == PATTERN_TYPE && search->shape->object_class->role == ROLE_ARGUMENTS &&
           search->builder->entry->variables[field_parameter(search->shape, search->field)].mark ==
               MARK_NONE &&
           pattern->type == search->field->base.type->target && type_is_bare_link(pattern->type);
}

static void find_targets(Search *search, const TargetPattern *pattern) {
    if (pattern->kind == PATTERN_CLASS) {
        FOR_EACH (shape, pattern->object_class->shapes)
            add_found(search, pattern, *shape, 0);
    } else if (pattern->kind != PATTERN_TYPE && pattern->kind != PATTERN_POINTEE) {
        PUSH(search->found, *pattern);
    } else {
        bool is_head = is_bare_head(search, pattern);
        FOR_EACH (object_class, search->builder->classes) {
            if (!can_share(search, *object_class) ||
                (is_head && (*object_class)->type != pattern->type))
                continue;
            if (pattern->kind == PATTERN_TYPE)
                find_occurrences(search, pattern, *object_class);
            else
                find_elements(search, pattern, *object_class);
        }
    }
}

static int compare_targets(const void *a, const void *b) {
    const TargetPattern *x = a, *y = b;
    if (x->kind != y->kind)
        return x->kind < y->kind ? -1 : 1;
    if (x->shape != y->shape)
        return x->shape->number < y->shape->number ? -1 : 1;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

static bool is_covered(const PatternList *targets, const ShapeBuilder *holder,
                       const TargetPattern *self) {
    FOR_EACH (pattern, *targets)
        if (pattern->shape == holder && pattern->offset == self->offset)
            return true;
    return false;
}

static void order_targets(Terms *terms, const ShapeBuilder *holder, PatternList *targets) {
    if (targets->count)
        qsort(targets->items, targets->count, sizeof(TargetPattern), compare_targets);
    size_t kept = 0;
    FOR_EACH (pattern, *targets) {
        TargetPattern *last = kept ? &targets->items[kept - 1] : NULL;
        if (last && compare_targets(last, pattern) == 0) {
            last->guard = last->guard && pattern->guard
                              ? term_binary(terms, OP_OR, last->guard, pattern->guard)
                              : 0;
            last->is_sample |= pattern->is_sample;
        } else if (pattern->kind != PATTERN_SELF || !is_covered(targets, holder, pattern)) {
            targets->items[kept++] = *pattern;
        }
    }
    targets->count = kept;
}

static void add_tags(const FieldBuilder *field, PatternList *targets) {
    PatternList plain = *targets;
    *targets = (PatternList){0};
    FOR_EACH (target, plain) {
        if (!target->needs_tag)
            PUSH(*targets, *target);
        for (uint64_t tag = next_tag(0, field->tag_bits); tag;
             tag = next_tag(tag, field->tag_bits)) {
            PUSH(*targets, *target);
            TOP(*targets).offset += tag;
            TOP(*targets).is_sample |= field->has_wide_tag;
        }
    }
    STACK_FREE(plain);
}

static bool resolve_field(Builder *builder, ShapeBuilder *shape, FieldBuilder *field) {
    Search search = {
        .builder = builder, .shape = shape, .field = field, .wording.builder = builder};
    bool ok = true;
    FOR_EACH (pattern, field->targets) {
        size_t before = search.found.count;
        if (ok)
            find_targets(&search, pattern);
        ok = spend(builder, search.found.count - before);
    }
    if (!field->is_preset && (!field->rule || field->is_widened) &&
        !word_default(&search.wording, shape, field)) {
        leave_unsettled(builder, shape, field);
        search.found.count = 0;
    }
    if (field->tag_bits)
        add_tags(field, &search.found);
    ok = ok && (!field->tag_bits || spend(builder, search.found.count));
    ok = ok && (!field->liveness || field->is_preset || field->base.unsettled ||
                guard_targets(builder, shape, field, &search.found));
    order_targets(builder->terms, shape, &search.found);
    STACK_FREE(search.wording.names);
    STACK_FREE(field->targets);
    field->targets = search.found;
    return ok;
}

bool resolve_targets(Builder *builder) {
    uint32_t number = 0;
    FOR_EACH (object_class, builder->classes)
        FOR_EACH (shape, (*object_class)->shapes)
            (*shape)->number = number++;
    FOR_EACH (object_class, builder->classes)
        FOR_EACH (shape, (*object_class)->shapes)
            FOR_EACH (field, (*shape)->fields)
                if (field->targets.count && !resolve_field(builder, *shape, field))
                    return false;
    return true;
}

static bool has_value(FieldBuilder *field) {
    if (!field->base.is_link)
        return field->narrowed.count > 0;
    size_t kept = 0;
    FOR_EACH (pattern, field->targets)
        if (!pattern->shape || !pattern->shape->is_impossible)
            field->targets.items[kept++] = *pattern;
    field->targets.count = kept;
    return kept || field->base.unsettled;
}

void prune_shapes(Builder *builder) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (object_class, builder->classes) {
            FOR_EACH (shape, (*object_class)->shapes) {
                bool is_possible = (*object_class)->count > 0;
                FOR_EACH (field, (*shape)->fields)
                    is_possible &= has_value(field);
                has_changed |= !is_possible && !(*shape)->is_impossible;
                (*shape)->is_impossible |= !is_possible;
            }
        }
    }
}
