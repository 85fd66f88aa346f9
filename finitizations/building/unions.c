#include "finitizations/building/unions.h"

#include <inttypes.h>

const Rule *variant_rule(Matches matches) {
    const Rule *best = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        const Rule *rule = matches.items[i].rule;
        if (rule->kind == RULE_VARIANT && matches.items[i].done == rule->access.step_count &&
            (!best || rule->access.step_count > best->access.step_count))
            best = rule;
    }
    return best;
}

static bool demand_tag(PartWalk *walk, const Part *member, const Rule *rule, bool is_excluded) {
    Demand demand = {.rule = rule,
                     .bit_offset = sibling_offsets(walk, member, rule)[0],
                     .is_excluded = is_excluded};
    bool ok = evaluate_values(&walk->builder->evaluator, rule->statement->value, &demand.values);
    PUSH(walk->demands, demand);
    set_add(&walk->builder->applied, rule);
    return ok;
}

/* The last way is that of the tags for which no member is in use. */
static bool choose_by_tag(PartWalk *walk, const Part *part, Part *chosen) {
    Fork *fork = meet_fork(walk);
    fork->count = part->type->member_count + 1;
    for (; fork->taken < part->type->member_count; fork->taken++) {
        Part member = member_part(walk, part, fork->taken);
        const Rule *rule = variant_rule(member.matches);
        if (rule) {
            *chosen = member;
            return demand_tag(walk, chosen, rule, false);
        }
    }
    for (size_t i = 0; i < part->type->member_count; i++) {
        Part member = member_part(walk, part, i);
        const Rule *rule = variant_rule(member.matches);
        if (rule && !demand_tag(walk, &member, rule, true))
            return false;
    }
    return true;
}

const Type *sole_pointer(const Type *type) {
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
static bool add_unsettled_union(PartWalk *walk, const Part *part, const Part *member) {
    static const Type nothing = {.kind = TYPE_VOID, .name = "void", .spelling = "void"};
    static const Type word = {
        .kind = TYPE_POINTER, .spelling = "void *", .size = 8, .target = &nothing};
    Builder *builder = walk->builder;
    Arena *arena = &builder->space->arena;
    const char *subject = member->member->name ? member->key : member_part(walk, member, 0).key;
    const char *message = ARENA_FORMAT(
        arena,
        "which member of the union around `%s` is in use is unknown; settle it in a .fin "
        "file with a line for each member, such as `%s when .TAG in VALUE`",
        subject, subject);
    add_note(builder,
             (Note){ARENA_FORMAT(arena, "%s", subject), "when .TAG in VALUE", NULL, true, false});
    for (uint64_t at = 0; at + 8 <= part->type->size; at += 8) {
        Field base = {.name = ARENA_FORMAT(arena, "%s+%" PRIu64, part->name, at),
                      .type = &word,
                      .bit_offset = part->bit_offset + 8 * at,
                      .bit_width = 64,
                      .is_link = true,
                      .unsettled = message};
        if (!spend(builder, 1))
            return false;
        if (walk->shape->object_class->role != ROLE_FRESH)
            PUSH(walk->shape->fields, (FieldBuilder){.base = base});
    }
    return true;
}

/* Among the largest members, a plain number reads best. */
static uint64_t merit(const Member *member) {
    uint64_t bits = member->bit_width ? member->bit_width : 8 * member->type->size;
    return member->name || !member->bit_width ? 2 * bits + (member->type->kind == TYPE_INTEGER) : 0;
}

bool choose_member(PartWalk *walk, const Part *part, Part *chosen) {
    const Type *type = part->type;
    size_t best = 0, named = SIZE_MAX;
    *chosen = (Part){0};
    for (size_t i = 0; i < type->member_count; i++)
        if (variant_rule(member_part(walk, part, i).matches))
            return choose_by_tag(walk, part, chosen);
    for (size_t i = 0; i < type->member_count; i++) {
        Part member = member_part(walk, part, i);
        if (merit(&type->members[i]) > merit(&type->members[best]))
            best = i;
        if (member.matches.count && named != SIZE_MAX)
            return document_error(&walk->builder->finitization->document,
                                  member.matches.items[0].rule->access.span, walk->builder->error,
                                  "another member of this union has a rule too; say when each is "
                                  "in use, as in `%s when .TAG in VALUE`",
                                  member.key);
        if (member.matches.count)
            named = i;
    }
    if (!type->member_count)
        return true;
    Part member = member_part(walk, part, named == SIZE_MAX ? best : named);
    if (named == SIZE_MAX && type_holds_pointer(type) && !sole_pointer(type))
        return add_unsettled_union(walk, part, &member);
    *chosen = member;
    chosen->is_overlaid |=
        type->member_count > 1 && (named == SIZE_MAX || !type_holds_pointer(type));
    return true;
}
