#include "finitizations/building/targets.h"

#include "finitizations/building/links.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    Builder *builder;
    const ShapeBuilder *shape;
    const FieldBuilder *field;
    PatternList found;
    NameList names; /* Of what a link with no rule was found to point at, as a rule would say. */
    bool has_members;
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

static void add_name(Search *search, const char *name) {
    FOR_EACH (other, search->names)
        if (strcmp(*other, name) == 0)
            return;
    PUSH(search->names, name);
}

static void name_place(Search *search, const ObjectClass *object_class, const Place *place) {
    const Type *type = object_class->type;
    bool is_by_key = object_class->role == ROLE_ARRAY || object_class->role == ROLE_GLOBAL ||
                     !type_is_record(type) || !type->name;
    bool is_whole = !is_by_key && !*place->path;
    const char *path = place->path + (object_class->role == ROLE_ARRAY ? strlen("[]") : 0);
    search->has_members |= !is_whole;
    add_name(search, ARENA_FORMAT(&search->builder->arena, "%s%s%s", is_whole ? "" : "&",
                                  is_by_key ? object_class->key : type->name, path));
}

/* Only an array that is the one of its kind can be pointed into: the others could be shared. */
static bool open_class(Search *search, ObjectClass *object_class) {
    if (object_class->role == ROLE_ARRAY && object_class->count > 1) {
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
                                        .guard = pattern->guard});
}

static void find_occurrences(Search *search, const TargetPattern *pattern,
                             ObjectClass *object_class) {
    FOR_EACH (shape, object_class->shapes) {
        search->builder->work += (*shape)->places.count / 64;
        FOR_EACH (place, (*shape)->places) {
            if (!types_match(place->type, pattern->type))
                continue;
            if (!open_class(search, object_class))
                return;
            add_found(search, pattern, *shape, place->offset);
            if (!search->field->rule)
                name_place(search, object_class, place);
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
        if (last && compare_targets(last, pattern) == 0)
            last->guard = last->guard && pattern->guard
                              ? term_binary(terms, OP_OR, last->guard, pattern->guard)
                              : 0;
        else if (pattern->kind != PATTERN_SELF || !is_covered(targets, holder, pattern))
            targets->items[kept++] = *pattern;
    }
    targets->count = kept;
}

/* Puts a link with no rule into words. */
static void word_default(Search *search, FieldBuilder *field) {
    Builder *builder = search->builder;
    bool has_sentinel = false;
    FOR_EACH (pattern, field->targets) {
        const Global *global = program_global_at(builder->finitization->program, pattern->offset);
        if (pattern->kind == PATTERN_CLASS || pattern->kind == PATTERN_SHAPE)
            return;
        if (global)
            add_name(search, ARENA_FORMAT(&builder->arena, "&%s", global->name));
        has_sentinel |= global != NULL;
    }
    bool is_back_link = field->base.type->target->kind == TYPE_POINTER;
    if (!search->names.count && is_back_link) {
        leave_unsettled(builder, search->shape, field);
        search->found.count = 0;
        return;
    }
    if (field->targets.items[0].kind == PATTERN_CONSTANT)
        add_name(search, "null");
    TextBuffer text;
    FILE *stream = text_open(&text);
    FOR_EACH (name, search->names)
        fprintf(stream, "%s%s", name == search->names.items ? "" : " | ", *name);
    field->wording = arena_adopt(&builder->arena, text_close(&text));
    if (search->has_members)
        field->reason = "these are the members of that type";
    else if (has_sentinel)
        field->reason = "the invariant mentions that global";
}

static bool resolve_field(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    Search search = {.builder = builder, .shape = shape, .field = field};
    bool ok = true;
    FOR_EACH (pattern, field->targets) {
        size_t before = search.found.count;
        if (ok)
            find_targets(&search, pattern);
        ok = spend(builder, search.found.count - before);
    }
    if (!field->rule && !field->wording)
        word_default(&search, field);
    order_targets(builder->terms, shape, &search.found);
    STACK_FREE(search.names);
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
