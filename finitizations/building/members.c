#include "finitizations/building/members.h"

#include "finitizations/building/lengths.h"
#include "finitizations/building/matches.h"
#include "finitizations/building/scalars.h"
#include "finitizations/language/access_paths.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_VARIANTS = 20000 };

typedef struct Part {
    const struct Part *outer;
    unsigned depth;
    const Type *type;
    const Member *member;
    uint64_t bit_offset;
    unsigned bit_width; /* 0 unless it is a bit-field. */
    const char *name, *path, *key;
    Matches matches;
} Part;

typedef struct {
    size_t taken, count;
    LengthList lengths; /* For a flexible member. */
} Fork;

/* What the way taken demands of a scalar: a tag, a length or a character. */
typedef struct {
    const Rule *rule;
    uint64_t bit_offset;
    Values values;
    bool is_excluded;
} Demand;

typedef struct {
    Builder *builder;
    ShapeBuilder *shape;
    STACK(Fork) forks;
    size_t next_fork;
    STACK(Demand) demands;
} Layout;

static bool add_part(Layout *layout, Part part);

static Fork *meet_fork(Layout *layout) {
    if (layout->next_fork == layout->forks.count)
        PUSH(layout->forks, (Fork){0});
    return &layout->forks.items[layout->next_fork++];
}

static bool take_next_way(Layout *layout) {
    while (layout->forks.count && ++TOP(layout->forks).taken >= TOP(layout->forks).count)
        free(POP(layout->forks).lengths.items);
    return layout->forks.count > 0;
}

static Part descend(Layout *layout, const Part *outer, PathStep step, const Type *type) {
    Arena *arena = &layout->builder->arena;
    Part part = *outer;
    part.outer = outer;
    part.depth++;
    part.type = type;
    part.key = key_after_step(outer->key, &step, arena);
    part.matches = matches_after(layout->builder, outer->matches, &step);
    if (step.member == ELEMENT) {
        part.bit_offset += 8 * (uint64_t)step.index * type->size;
        part.name = ARENA_FORMAT(arena, "%s[%" PRId64 "]", outer->name, step.index);
        part.path = ARENA_FORMAT(arena, "%s[]", outer->path);
        return part;
    }
    part.member = &step.holder->members[step.member];
    part.bit_offset += part.member->bit_offset;
    part.bit_width = part.member->bit_width;
    if (part.member->name) {
        part.name =
            ARENA_FORMAT(arena, "%s%s%s", outer->name, *outer->name ? "." : "", part.member->name);
        part.path = ARENA_FORMAT(arena, "%s.%s", outer->path, part.member->name);
    }
    return part;
}

static Part member_part(Layout *layout, const Part *outer, size_t index) {
    return descend(layout, outer, (PathStep){outer->type, (int)index, EVERY_INDEX},
                   outer->type->members[index].type);
}

static uint64_t offset_above(const Part *part, size_t levels) {
    while (levels-- > 0 && part->outer)
        part = part->outer;
    return part->bit_offset;
}

static const uint64_t *sibling_offsets(Layout *layout, const Part *part, const Rule *rule) {
    size_t count = rule ? rule->statement->sibling_count : 0;
    uint64_t *offsets = count ? arena_new(&layout->builder->arena, count, sizeof *offsets) : NULL;
    for (size_t i = 0; i < count; i++)
        offsets[i] = offset_above(part, rule->siblings[i].levels) + rule->siblings[i].bit_offset;
    return offsets;
}

static bool add_field(Layout *layout, const Part *part, const Rule *rule) {
    Builder *builder = layout->builder;
    FieldBuilder field = {
        .base = {.name = ARENA_FORMAT(&builder->space->arena, "%s", part->name),
                 .type = part->type,
                 .bit_offset = part->bit_offset,
                 .bit_width = part->bit_width ? part->bit_width : 8 * (unsigned)part->type->size},
        .key = part->key,
        .rule = rule,
        .member = part->member,
        .matches = part->matches,
        .self = rule ? offset_above(part, rule->access.step_count) / 8 : 0,
        .siblings = sibling_offsets(layout, part, rule)};
    if (!settle_field(builder, &field))
        return false;
    bool is_left_unset = layout->shape->object_class->role == ROLE_FRESH && field.base.is_link &&
                         !(rule && rule->access.function);
    if (!is_left_unset)
        PUSH(layout->shape->fields, field);
    return true;
}

static bool add_elements(Layout *layout, const Part *array, const Type *element, uint64_t length) {
    if (length > MAX_OBJECT_SIZE || element->size * length > MAX_OBJECT_SIZE)
        return refuse(layout->builder, "`%s` would be larger than %d bytes", array->key,
                      MAX_OBJECT_SIZE);
    for (uint64_t i = 0; i < length; i++)
        if (!add_part(layout, descend(layout, array, (PathStep){array->type, ELEMENT, (int64_t)i},
                                      element)))
            return false;
    return true;
}

/* The first `shortest` characters are not NUL, and the one at `longest` is. */
static void demand_string(Layout *layout, const Part *array, uint64_t shortest, uint64_t longest) {
    Values nul = values_between(0, 0, &layout->builder->arena);
    for (uint64_t i = 0; i < shortest; i++)
        PUSH(layout->demands, (Demand){NULL, array->bit_offset + 8 * i, nul, true});
    PUSH(layout->demands, (Demand){NULL, array->bit_offset + 8 * longest, nul, false});
}

static bool add_fixed_string(Layout *layout, const Part *part, const Node *string) {
    Builder *builder = layout->builder;
    Values room = values_between(0, part->type->length - 1, &builder->arena), lengths = room;
    if (string->left && !evaluate_values(&builder->evaluator, string->left, &lengths))
        return false;
    lengths = values_intersect(lengths, room, &builder->arena);
    if (!add_elements(layout, part, part->type->target, part->type->length))
        return false;
    Fork *fork = meet_fork(layout);
    fork->count = lengths.count;
    layout->shape->is_impossible |= !lengths.count;
    if (lengths.count)
        demand_string(layout, part, (uint64_t)lengths.items[fork->taken].low,
                      (uint64_t)lengths.items[fork->taken].high);
    return true;
}

static bool add_flexible(Layout *layout, const Part *part, const Rule *rule) {
    Builder *builder = layout->builder;
    ShapeBuilder *shape = layout->shape;
    const Node *array = rule->statement->value;
    const uint64_t *siblings = sibling_offsets(layout, part, rule);
    Fork *fork = meet_fork(layout);
    if (!fork->count && !list_lengths(builder, shape, rule, siblings, array, &fork->lengths))
        return false;
    fork->count = fork->lengths.count;
    if (!fork->count) {
        shape->is_impossible = true;
        return true;
    }
    Length chosen = fork->lengths.items[fork->taken];
    for (size_t i = 0; i < rule->statement->sibling_count; i++) {
        if (!sizing_field(builder, shape, rule, siblings[i]))
            return false;
        Values value = values_between(chosen.siblings[i], chosen.siblings[i], &builder->arena);
        PUSH(layout->demands, (Demand){rule, siblings[i], value, false});
    }
    uint64_t length = chosen.length + (array->kind == NODE_STRING);
    if (!add_elements(layout, part, part->type->target, length))
        return false;
    if (array->kind == NODE_STRING)
        demand_string(layout, part, chosen.length, chosen.length);
    uint64_t end = part->bit_offset / 8 + length * part->type->target->size;
    shape->size = end > shape->size ? end : shape->size;
    return true;
}

/* Whether nothing follows the part in its object, so that it can run on past the end. */
static bool is_trailing(const Layout *layout, const Part *part) {
    for (; part->outer; part = part->outer) {
        const Type *holder = part->outer->type;
        if (holder->kind != TYPE_STRUCT ||
            part->member != &holder->members[holder->member_count - 1])
            return false;
    }
    return layout->shape->object_class->role != ROLE_GLOBAL;
}

static bool add_array(Layout *layout, const Part *part, const Rule *rule) {
    const Type *type = part->type;
    bool is_flexible = type->length <= 1 && part->outer && is_trailing(layout, part);
    if (rule && rule->kind == RULE_IN_PLACE && is_flexible)
        return add_flexible(layout, part, rule);
    if (rule && rule->statement->value->kind == NODE_STRING && type->length)
        return add_fixed_string(layout, part, rule->statement->value);
    if (!is_flexible || type->length)
        return add_elements(layout, part, type->target, type->length);
    return refuse(
        layout->builder, "the length of `%s` is unknown; settle it in a .fin file with `%s in %s`",
        part->key, part->key, type_is_plain_char(type->target) ? "string" : "array[0 .. scope]");
}

static const Rule *variant_rule(Matches matches) {
    const Rule *best = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        const Rule *rule = matches.items[i].rule;
        if (rule->kind == RULE_VARIANT && matches.items[i].done == rule->access.step_count &&
            (!best || rule->access.step_count > best->access.step_count))
            best = rule;
    }
    return best;
}

static bool demand_tag(Layout *layout, const Part *member, const Rule *rule, bool is_excluded) {
    Demand demand = {rule, sibling_offsets(layout, member, rule)[0], {0}, is_excluded};
    bool ok = evaluate_values(&layout->builder->evaluator, rule->statement->value, &demand.values);
    PUSH(layout->demands, demand);
    set_add(&layout->builder->applied, rule);
    return ok;
}

/* The last way is that of the tags for which no member is in use. */
static bool add_tagged_union(Layout *layout, const Part *part) {
    Fork *fork = meet_fork(layout);
    fork->count = part->type->member_count + 1;
    for (; fork->taken < part->type->member_count; fork->taken++) {
        Part member = member_part(layout, part, fork->taken);
        const Rule *rule = variant_rule(member.matches);
        if (rule)
            return demand_tag(layout, &member, rule, false) && add_part(layout, member);
    }
    for (size_t i = 0; i < part->type->member_count; i++) {
        Part member = member_part(layout, part, i);
        const Rule *rule = variant_rule(member.matches);
        if (rule && !demand_tag(layout, &member, rule, true))
            return false;
    }
    return true;
}

/* The one type of pointer that the whole type is made of, or NULL. */
static const Type *sole_pointer(const Type *type) {
    if (!type_is_record(type))
        return type->kind == TYPE_ARRAY ? sole_pointer(type->target)
                                        : (type->kind == TYPE_POINTER ? type : NULL);
    const Type *pointer = type->member_count ? sole_pointer(type->members[0].type) : NULL;
    for (size_t i = 1; pointer && i < type->member_count; i++)
        if (sole_pointer(type->members[i].type) != pointer)
            return NULL;
    return pointer;
}

/* Covers the union with links that end the run if they are read. */
static bool add_unsettled_union(Layout *layout, const Part *part, const Part *member) {
    static const Type nothing = {.kind = TYPE_VOID, .name = "void", .spelling = "void"};
    static const Type word = {
        .kind = TYPE_POINTER, .spelling = "void *", .size = 8, .target = &nothing};
    Builder *builder = layout->builder;
    Arena *arena = &builder->space->arena;
    const char *subject = member->member->name ? member->key : member_part(layout, member, 0).key;
    const char *message = ARENA_FORMAT(
        arena,
        "which member of the union around `%s` is in use is unknown; settle it in a .fin "
        "file with a line for each member, such as `%s when .TAG in VALUE`",
        subject, subject);
    add_note(builder, (Note){ARENA_FORMAT(arena, "%s", subject), "when .TAG in VALUE", NULL, true});
    for (uint64_t at = 0; at + 8 <= part->type->size; at += 8) {
        Field base = {.name = ARENA_FORMAT(arena, "%s+%" PRIu64, part->name, at),
                      .type = &word,
                      .bit_offset = part->bit_offset + 8 * at,
                      .bit_width = 64,
                      .is_link = true,
                      .unsettled = message};
        if (!spend(builder, 1))
            return false;
        if (layout->shape->object_class->role != ROLE_FRESH)
            PUSH(layout->shape->fields, (FieldBuilder){.base = base});
    }
    return true;
}

static bool add_union(Layout *layout, const Part *part) {
    size_t largest = 0, named = SIZE_MAX;
    for (size_t i = 0; i < part->type->member_count; i++)
        if (variant_rule(member_part(layout, part, i).matches))
            return add_tagged_union(layout, part);
    for (size_t i = 0; i < part->type->member_count; i++) {
        Part member = member_part(layout, part, i);
        if (member.type->size > part->type->members[largest].type->size)
            largest = i;
        if (member.matches.count && named != SIZE_MAX)
            return document_error(&layout->builder->finitization->document,
                                  member.matches.items[0].rule->access.span, layout->builder->error,
                                  "another member of this union has a rule too; say when each is "
                                  "in use, as in `%s when .TAG in VALUE`",
                                  member.key);
        if (member.matches.count)
            named = i;
    }
    if (!part->type->member_count)
        return true;
    Part member = member_part(layout, part, named == SIZE_MAX ? largest : named);
    if (named == SIZE_MAX && type_holds_pointer(part->type) && !sole_pointer(part->type))
        return add_unsettled_union(layout, part, &member);
    return add_part(layout, member);
}

static bool add_part(Layout *layout, Part part) {
    Builder *builder = layout->builder;
    const Type *type = part.type;
    if (!spend(builder, 10))
        return false;
    if (part.depth > MAX_NESTING)
        return refuse(builder, "`%s` nests more than %d deep", part.key, MAX_NESTING);
    const Rule *rule = matches_rule(part.matches);
    if (rule && rule->access.type != type && !types_match(rule->access.type, type))
        return document_error(&builder->finitization->document, rule->access.span, builder->error,
                              "this also covers elements of type %s, which it was not written for",
                              type_label(type));
    if (!part.outer || type_is_record(type) || type->kind == TYPE_POINTER)
        if (!part.member || part.member->name)
            PUSH(layout->shape->places, (Place){type, part.bit_offset / 8, part.path});
    if (rule)
        set_add(&builder->applied, rule);
    if (rule && rule->kind == RULE_UNSET)
        return true;
    if (type->kind == TYPE_ARRAY)
        return add_array(layout, &part, rule);
    if (!type_is_record(type) && (type->size > 8 || !type->size)) {
        add_bound(builder, "%s is left unset: it is wider than 64 bits", part.key);
        return true;
    }
    if (!type_is_record(type))
        return (part.member && !part.member->name) || add_field(layout, &part, rule);
    part.matches = matches_enter(builder, part.matches, type);
    if (type->kind == TYPE_UNION)
        return add_union(layout, &part);
    for (size_t i = 0; i < type->member_count; i++)
        if (!add_part(layout, member_part(layout, &part, i)))
            return false;
    return true;
}

static bool add_object(Layout *layout, ObjectClass *object_class, uint64_t length) {
    static const Type pointer = {.kind = TYPE_POINTER, .size = 8};
    Builder *builder = layout->builder;
    Part root = {.type = object_class->type, .name = "", .path = "", .key = object_class->key};
    root.matches = object_class->matches;
    if (object_class->role == ROLE_OWN || object_class->role == ROLE_FRESH)
        root.matches = matches_after(builder, root.matches, &(PathStep){&pointer, ELEMENT, 0});
    if (object_class->role != ROLE_ARRAY)
        return add_part(layout, root);
    bool is_string = object_class->array->kind == NODE_STRING;
    root.type = &pointer;
    root.key = ARENA_FORMAT(&builder->arena, "%.*s", (int)strlen(object_class->key) - 2,
                            object_class->key);
    if (!add_elements(layout, &root, object_class->type, length + is_string))
        return false;
    if (is_string)
        demand_string(layout, &root, length, length);
    layout->shape->type =
        array_type(object_class->type, length + is_string, &builder->space->arena);
    layout->shape->size = layout->shape->type->size;
    return true;
}

static bool meet_demands(Layout *layout) {
    Builder *builder = layout->builder;
    FOR_EACH (demand, layout->demands) {
        FieldBuilder *field =
            sibling_field(builder, layout->shape, demand->rule, demand->bit_offset);
        if (!field)
            return false;
        if (demand->is_excluded)
            field->narrowed = values_without(field->narrowed, demand->values, &builder->arena);
        else if (demand->rule)
            field->narrowed = values_intersect(field->narrowed, demand->values, &builder->arena);
        else /* A terminator, whatever the other characters may be. */
            field->narrowed = demand->values;
        field->base.is_enumerated |= demand->rule != NULL;
    }
    return true;
}

bool lay_out(Builder *builder, ObjectClass *object_class, uint64_t length) {
    Layout layout = {.builder = builder};
    bool ok = true;
    size_t ways = 0;
    do {
        layout.shape = arena_new(&builder->arena, 1, sizeof *layout.shape);
        *layout.shape = (ShapeBuilder){.object_class = object_class,
                                       .type = object_class->type,
                                       .size = object_class->type->size};
        PUSH(object_class->shapes, layout.shape);
        layout.next_fork = layout.demands.count = 0;
        ok = add_object(&layout, object_class, length) && meet_demands(&layout) &&
             (++ways <= MAX_VARIANTS || refuse(builder, "`%s` would have more than %d layouts",
                                               object_class->key, MAX_VARIANTS));
    } while (ok && take_next_way(&layout));
    FOR_EACH (fork, layout.forks)
        STACK_FREE(fork->lengths);
    STACK_FREE(layout.forks);
    STACK_FREE(layout.demands);
    return ok;
}
