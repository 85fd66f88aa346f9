#include "finitizations/building/members.h"

#include "finitizations/building/lengths.h"
#include "finitizations/building/matches.h"
#include "finitizations/building/scalars.h"

#include "finitizations/building/liveness.h"
#include "finitizations/building/unions.h"

#include <string.h>

enum { MAX_VARIANTS = 20000 };

static bool add_part(PartWalk *walk, Part part);

/* An LH_ALIAS string can be the tail of any array of characters that has a terminator. So there is
 * a way on which the last one is NUL, and one on which it is not. */
static bool may_be_text(PartWalk *walk, const Part *array, const Type *element, uint64_t length) {
    if (!length || !type_is_plain_char(element) || !is_aliased(walk->builder, element) ||
        walk->shape->object_class->role == ROLE_GLOBAL ||
        walk->shape->object_class->role == ROLE_FRESH)
        return false;
    Part last =
        descend(walk, array, (PathStep){array->type, ELEMENT, (int64_t)length - 1}, element);
    const Rule *rule = matches_rule(last.matches);
    if (rule && rule->kind == RULE_UNSET)
        return false;
    Fork *fork = meet_fork(walk);
    fork->count = 2;
    PUSH(walk->demands, (Demand){.bit_offset = last.bit_offset,
                                 .values = values_between(0, 0, &walk->builder->arena),
                                 .is_excluded = fork->taken});
    return !fork->taken;
}

/* A string's terminator comes at the latest at index `text_end` - 1; 0 means that it is no string.
 */
static bool add_elements(PartWalk *walk, const Part *array, const Type *element, uint64_t length,
                         uint64_t text_end) {
    if (length > MAX_OBJECT_SIZE || element->size * length > MAX_OBJECT_SIZE)
        return refuse(walk->builder, "`%s` would be larger than %d bytes", array->key,
                      MAX_OBJECT_SIZE);
    if (!text_end && may_be_text(walk, array, element, length))
        text_end = length;
    for (uint64_t i = 0; i < length; i++) {
        Part part = descend(walk, array, (PathStep){array->type, ELEMENT, (int64_t)i}, element);
        part.is_text = i < text_end;
        part.run = (part.is_text ? text_end : length) - i;
        if (!add_part(walk, part))
            return false;
    }
    return true;
}

/* The first `shortest` characters are not NUL, and the one at `longest` is. */
static void demand_string(PartWalk *walk, const Part *array, uint64_t shortest, uint64_t longest) {
    Values nul = values_between(0, 0, &walk->builder->arena);
    for (uint64_t i = 0; i < shortest; i++)
        PUSH(walk->demands,
             (Demand){.bit_offset = array->bit_offset + 8 * i, .values = nul, .is_excluded = true});
    PUSH(walk->demands, (Demand){.bit_offset = array->bit_offset + 8 * longest,
                                 .values = nul,
                                 .is_terminator = true});
}

static bool add_fixed_string(PartWalk *walk, const Part *part, const Node *string) {
    Builder *builder = walk->builder;
    Values room = values_between(0, part->type->length - 1, &builder->arena), lengths = room;
    if (string->left && !evaluate_values(&builder->evaluator, string->left, &lengths))
        return false;
    lengths = values_intersect(lengths, room, &builder->arena);
    Fork *fork = meet_fork(walk);
    fork->count = lengths.count;
    walk->shape->is_impossible |= !lengths.count;
    Interval chosen = lengths.count ? lengths.items[fork->taken] : (Interval){0, 0};
    demand_string(walk, part, (uint64_t)chosen.low, (uint64_t)chosen.high);
    return add_elements(walk, part, part->type->target, part->type->length,
                        (uint64_t)chosen.high + 1);
}

static bool add_flexible(PartWalk *walk, const Part *part, const Rule *rule) {
    Builder *builder = walk->builder;
    ShapeBuilder *shape = walk->shape;
    const Node *array = rule->statement->value;
    const uint64_t *siblings = sibling_offsets(walk, part, rule);
    Fork *fork = meet_fork(walk);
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
        PUSH(walk->demands, (Demand){.rule = rule, .bit_offset = siblings[i], .values = value});
    }
    uint64_t length = chosen.length + (array->kind == NODE_STRING);
    if (!add_elements(walk, part, part->type->target, length,
                      array->kind == NODE_STRING ? length : 0))
        return false;
    if (array->kind == NODE_STRING)
        demand_string(walk, part, chosen.length, chosen.length);
    uint64_t end = part->bit_offset / 8 + length * part->type->target->size;
    shape->size = end > shape->size ? end : shape->size;
    return true;
}

/* Whether nothing follows the part in its object, so that it can run on past the end. */
static bool is_trailing(const PartWalk *walk, const Part *part) {
    for (; part->outer; part = part->outer) {
        const Type *holder = part->outer->type;
        if (holder->kind != TYPE_STRUCT ||
            part->member != &holder->members[holder->member_count - 1])
            return false;
    }
    return walk->shape->object_class->role != ROLE_GLOBAL;
}

static bool add_live_elements(PartWalk *walk, const Part *array, const Rule *rule) {
    LiveLength length;
    bool ok = decide_length(walk, array, rule, &length);
    for (uint64_t i = 0; ok && i < array->type->length; i++) {
        Part part =
            descend(walk, array, (PathStep){array->type, ELEMENT, (int64_t)i}, array->type->target);
        if (i < length.live) {
            part.run = length.live - i;
            part.liveness = length.guards ? &length.guards[i] : array->liveness;
        }
        ok = i < length.live ? add_part(walk, part) : add_dead(walk, &part);
    }
    return ok;
}

static bool add_array(PartWalk *walk, const Part *part, const Rule *rule) {
    const Type *type = part->type;
    bool is_flexible = type->length <= 1 && part->outer && is_trailing(walk, part);
    if (rule && rule->kind == RULE_IN_PLACE && is_flexible)
        return add_flexible(walk, part, rule);
    if (rule && rule->statement->value->kind == NODE_STRING && type->length)
        return add_fixed_string(walk, part, rule->statement->value);
    if (rule && rule->kind == RULE_IN_PLACE && type->length)
        return add_live_elements(walk, part, rule);
    if (!is_flexible || type->length)
        return add_elements(walk, part, type->target, type->length, 0);
    return refuse(
        walk->builder, "the length of `%s` is unknown; settle it in a .fin file with `%s in %s`",
        part->key, part->key, type_is_plain_char(type->target) ? "string" : "array[0 .. scope]");
}

static uint64_t end_of(const Part *part) {
    return part->bit_offset + (part->bit_width ? part->bit_width : 8 * part->type->size);
}

/* Each field costs every search a little, so padding is one only if the code may read it. */
static bool add_gap(PartWalk *walk, const Part *record, uint64_t start, uint64_t end) {
    bool matters = record->is_overlaid || (walk->builder->footprint.may_read_padding &&
                                           walk->shape->object_class->role != ROLE_ARGUMENTS);
    return !matters || add_padding(walk, start, end);
}

static bool add_struct(PartWalk *walk, const Part *part) {
    uint64_t done = part->bit_offset;
    for (size_t i = 0; i < part->type->member_count; i++) {
        Part member = member_part(walk, part, i);
        if (!member.member->name && !type_is_record(member.type))
            continue;
        if (!add_gap(walk, part, done, member.bit_offset) || !add_part(walk, member))
            return false;
        done = end_of(&member);
    }
    /* An array at the end may have run on into the padding. */
    const Field *last = walk->shape->fields.count ? &TOP(walk->shape->fields).base : NULL;
    if (last && last->bit_offset + last->bit_width > done)
        done = last->bit_offset + last->bit_width;
    return add_gap(walk, part, done, end_of(part));
}

static bool add_union(PartWalk *walk, const Part *part) {
    Part member;
    if (!choose_member(walk, part, &member))
        return false;
    return !member.type ||
           (add_part(walk, member) && add_gap(walk, &member, end_of(&member), end_of(part)));
}

static bool add_wide(PartWalk *walk, const Part *part) {
    if (part->is_overlaid || part->type->kind == TYPE_INTEGER)
        return add_padding(walk, part->bit_offset, end_of(part));
    add_bound(walk->builder, "%s is left unset: it is wider than 64 bits", part->key);
    return true;
}

static void add_place(PartWalk *walk, const Part *part) {
    const Type *type = part->type;
    bool is_target = !part->outer || type_is_record(type) || type->kind == TYPE_POINTER ||
                     (!part->bit_width && is_aliased(walk->builder, type));
    if (is_target && (!part->member || part->member->name))
        PUSH(walk->shape->places,
             (Place){type, part->bit_offset / 8, part->path, part->run, part->is_text});
}

static bool add_part(PartWalk *walk, Part part) {
    Builder *builder = walk->builder;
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
    const Rule *when =
        part.outer && part.outer->type->kind != TYPE_UNION ? variant_rule(part.matches) : NULL;
    bool is_live = true;
    if (when && !decide_use(walk, &part, when, &is_live))
        return false;
    if (!is_live)
        return add_dead(walk, &part);
    add_place(walk, &part);
    if (rule)
        set_add(&builder->applied, rule);
    if (rule && rule->kind == RULE_UNSET)
        return true;
    if (type->kind == TYPE_ARRAY)
        return add_array(walk, &part, rule);
    if (!type_is_record(type) && (type->size > 8 || !type->size))
        return add_wide(walk, &part);
    if (!type_is_record(type))
        return (part.member && !part.member->name) || add_field(walk, &part, rule);
    part.matches = matches_enter(builder, part.matches, type);
    return type->kind == TYPE_UNION ? add_union(walk, &part) : add_struct(walk, &part);
}

static bool add_object(PartWalk *walk, ObjectClass *object_class, uint64_t length) {
    static const Type pointer = {.kind = TYPE_POINTER, .size = 8};
    Builder *builder = walk->builder;
    Part root = {
        .type = object_class->type, .name = "", .path = "", .key = object_class->key, .run = 1};
    root.matches = object_class->matches;
    if (object_class->role == ROLE_OWN || object_class->role == ROLE_FRESH)
        root.matches = matches_after(builder, root.matches, &(PathStep){&pointer, ELEMENT, 0});
    if (object_class->role != ROLE_ARRAY)
        return add_part(walk, root);
    bool is_string = object_class->array->kind == NODE_STRING;
    root.type = &pointer;
    root.key = ARENA_FORMAT(&builder->arena, "%.*s", (int)strlen(object_class->key) - 2,
                            object_class->key);
    uint64_t elements = length + (is_string || object_class->ends_in_null);
    if (!add_elements(walk, &root, object_class->type, length + is_string,
                      is_string ? elements : 0))
        return false;
    if (object_class->ends_in_null) {
        Part last = descend(walk, &root, (PathStep){&pointer, ELEMENT, (int64_t)length},
                            object_class->type);
        add_preset_link(walk, &last, &(uint64_t){0}, 1);
    }
    if (is_string)
        demand_string(walk, &root, length, length);
    walk->shape->type = array_type(object_class->type, elements, &builder->space->arena);
    walk->shape->size = walk->shape->type->size;
    return true;
}

bool lay_out(Builder *builder, ObjectClass *object_class, uint64_t length) {
    PartWalk walk = {.builder = builder};
    bool ok = true;
    size_t ways = 0;
    do {
        walk.shape = arena_new(&builder->arena, 1, sizeof *walk.shape);
        *walk.shape = (ShapeBuilder){.object_class = object_class,
                                     .type = object_class->type,
                                     .size = object_class->type->size};
        PUSH(object_class->shapes, walk.shape);
        walk.next_fork = walk.demands.count = 0;
        ok = add_object(&walk, object_class, length) && meet_demands(&walk) &&
             (++ways <= MAX_VARIANTS || refuse(builder, "`%s` would have more than %d layouts",
                                               object_class->key, MAX_VARIANTS));
    } while (ok && take_next_way(&walk));
    FOR_EACH (fork, walk.forks)
        STACK_FREE(fork->lengths);
    STACK_FREE(walk.forks);
    STACK_FREE(walk.demands);
    return ok;
}
