#include "finitizations/building/parts.h"

#include "finitizations/building/matches.h"
#include "finitizations/building/scalars.h"
#include "finitizations/language/access_paths.h"

#include <inttypes.h>

Fork *meet_fork(PartWalk *walk) {
    if (walk->next_fork == walk->forks.count)
        PUSH(walk->forks, (Fork){0});
    return &walk->forks.items[walk->next_fork++];
}

bool take_next_way(PartWalk *walk) {
    while (walk->forks.count && ++TOP(walk->forks).taken >= TOP(walk->forks).count)
        free(POP(walk->forks).lengths.items);
    return walk->forks.count > 0;
}

Part descend(PartWalk *walk, const Part *outer, PathStep step, const Type *type) {
    Arena *arena = &walk->builder->arena;
    Part part = *outer;
    part.outer = outer;
    part.depth++;
    part.run = 1;
    part.is_text = false;
    part.type = type;
    part.key = key_after_step(outer->key, &step, arena);
    part.matches = matches_after(walk->builder, outer->matches, &step);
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

Part member_part(PartWalk *walk, const Part *outer, size_t index) {
    return descend(walk, outer, (PathStep){outer->type, (int)index, EVERY_INDEX},
                   outer->type->members[index].type);
}

static uint64_t offset_above(const Part *part, size_t levels) {
    while (levels-- > 0 && part->outer)
        part = part->outer;
    return part->bit_offset;
}

const uint64_t *sibling_offsets(PartWalk *walk, const Part *part, const Rule *rule) {
    size_t count = rule ? rule->statement->sibling_count : 0;
    uint64_t *offsets = count ? arena_new(&walk->builder->arena, count, sizeof *offsets) : NULL;
    for (size_t i = 0; i < count; i++)
        offsets[i] = offset_above(part, rule->siblings[i].levels) + rule->siblings[i].bit_offset;
    return offsets;
}

const Type *raw_type(const PartWalk *walk, unsigned bit_width) {
    const char *name = bit_width <= 8    ? "unsigned char"
                       : bit_width <= 16 ? "unsigned short"
                       : bit_width <= 32 ? "unsigned int"
                                         : "unsigned long";
    return type_named(walk->builder->finitization->program, name);
}

static FieldBuilder field_at(PartWalk *walk, const Part *part) {
    return (FieldBuilder){
        .base = {.name = ARENA_FORMAT(&walk->builder->space->arena, "%s", part->name),
                 .type = part->type,
                 .bit_offset = part->bit_offset,
                 .bit_width = part->bit_width ? part->bit_width : 8 * (unsigned)part->type->size},
        .key = part->key,
        .member = part->member,
        .liveness = part->liveness,
        .matches = part->matches};
}

bool settle_part(PartWalk *walk, const Part *part, const Rule *rule, FieldBuilder *field) {
    *field = field_at(walk, part);
    field->rule = rule;
    field->self = rule ? offset_above(part, rule->access.step_count) / 8 : 0;
    field->siblings = sibling_offsets(walk, part, rule);
    if (part->is_overlaid && !rule &&
        (part->type->kind == TYPE_BOOL || part->type->kind == TYPE_ENUM))
        field->base.type = raw_type(walk, field->base.bit_width);
    return settle_field(walk->builder, walk->shape, field);
}

bool add_field(PartWalk *walk, const Part *part, const Rule *rule) {
    FieldBuilder field;
    if (!settle_part(walk, part, rule, &field))
        return false;
    bool is_left_unset = walk->shape->object_class->role == ROLE_FRESH && field.base.is_link &&
                         !(rule && rule->access.function);
    if (field_mark(walk->builder, walk->shape, &field) == MARK_OLD)
        add_preset_link(walk, part, &(uint64_t){0}, 1);
    else if (!is_left_unset)
        PUSH(walk->shape->fields, field);
    return true;
}

void add_preset_link(PartWalk *walk, const Part *part, const uint64_t *values, size_t count) {
    FieldBuilder field = field_at(walk, part);
    field.base.is_link = field.is_preset = true;
    for (size_t i = 0; i < count; i++)
        PUSH(field.targets, (TargetPattern){.kind = PATTERN_CONSTANT, .offset = values[i]});
    PUSH(walk->shape->fields, field);
}

bool add_padding(PartWalk *walk, uint64_t start, uint64_t end) {
    for (unsigned width = 0; start < end; start += width) {
        /* To the end of the byte, or else the largest aligned word that fits. */
        width = start % 8 ? 8 - start % 8 : 64;
        while (width > 8 && (start % width || width > end - start))
            width /= 2;
        width = width > end - start ? (unsigned)(end - start) : width;
        const char *name = ARENA_FORMAT(&walk->builder->arena, "(byte %" PRIu64 ")", start / 8);
        Part part = {.type = raw_type(walk, width),
                     .bit_offset = start,
                     .bit_width = width,
                     .name = name,
                     .key = name};
        if (!spend(walk->builder, 10) || !add_field(walk, &part, NULL))
            return false;
        TOP(walk->shape->fields).base.is_padding = true;
    }
    return true;
}

bool meet_demands(PartWalk *walk) {
    Builder *builder = walk->builder;
    FOR_EACH (demand, walk->demands) {
        FieldBuilder *field = sibling_field(builder, walk->shape, demand->rule, demand->bit_offset);
        if (!field)
            return false;
        if (demand->is_default) {
            field->values = values_intersect(field->values, demand->values, &builder->arena);
            field->is_bounded = true;
            field->reason = "it gives a length within an array";
        }
        if (demand->is_excluded)
            field->narrowed = values_without(field->narrowed, demand->values, &builder->arena);
        else if (!demand->is_terminator)
            field->narrowed = values_intersect(field->narrowed, demand->values, &builder->arena);
        else
            field->narrowed = demand->values;
        field->base.is_enumerated |= demand->rule != NULL;
    }
    return true;
}
