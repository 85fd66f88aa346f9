#include "finitizations/building/liveness.h"

#include "finitizations/building/matches.h"
#include "finitizations/building/scalars.h"
#include "finitizations/building/unions.h"

enum { MAX_FORKED_LENGTHS = 65, LEAST_WINDOW = 256 };

/* The sibling may come later in the object, so its field is worked out ahead. */
static bool settle_sibling(PartWalk *walk, const Part *part, const Sibling *sibling,
                           FieldBuilder *field) {
    Builder *builder = walk->builder;
    for (size_t level = 0; level < sibling->levels; level++)
        part = part->outer;
    for (const PathStep *step = sibling->steps; step < sibling->steps + sibling->step_count;
         step++) {
        Part inner = descend(walk, part, *step,
                             step_member(step) ? step_member(step)->type : step->holder->target);
        if (type_is_record(inner.type))
            inner.matches = matches_enter(builder, inner.matches, inner.type);
        part = arena_copy(&builder->arena, &inner, 1, sizeof inner);
    }
    const Rule *rule = matches_rule(part->matches);
    return settle_part(walk, part, rule && rule->kind == RULE_NUMBERS ? rule : NULL, field);
}

/* What the way taken so far leaves of the values. */
static Values still_possible(const PartWalk *walk, uint64_t bit_offset, Values values) {
    FOR_EACH (demand, walk->demands)
        if (demand->bit_offset == bit_offset)
            values = (demand->is_excluded ? values_without : values_intersect)(
                values, demand->values, &walk->builder->arena);
    return values;
}

static bool is_global(const PartWalk *walk) {
    return walk->shape->object_class->role == ROLE_GLOBAL;
}

static void note_guarded(PartWalk *walk, const Part *part) {
    add_bound(walk->builder, "where %s is dead, its numbers are any rather than unset", part->key);
}

bool decide_use(PartWalk *walk, Part *part, const Rule *rule, bool *is_live) {
    Builder *builder = walk->builder;
    Demand demand = {.rule = rule, .bit_offset = sibling_offsets(walk, part, rule)[0]};
    FieldBuilder tag;
    set_add(&builder->applied, rule);
    if (!settle_sibling(walk, part, rule->siblings, &tag) ||
        !evaluate_values(&builder->evaluator, rule->statement->value, &demand.values))
        return false;
    Values possible = still_possible(walk, demand.bit_offset, tag.values);
    bool can_live = values_intersect(possible, demand.values, &builder->arena).count > 0;
    bool can_be_dead = values_without(possible, demand.values, &builder->arena).count > 0;
    *is_live = can_live;
    if (can_live && can_be_dead && is_global(walk)) {
        Liveness liveness = {rule, demand.bit_offset, demand.values, part->liveness};
        part->liveness = arena_copy(&builder->arena, &liveness, 1, sizeof liveness);
        note_guarded(walk, part);
        return true;
    }
    if (can_live && can_be_dead) {
        Fork *fork = meet_fork(walk);
        fork->count = 2;
        *is_live = !fork->taken;
    }
    demand.is_excluded = !*is_live;
    PUSH(walk->demands, demand);
    return true;
}

/* The lengths that these values of the siblings give, as far as the array has room. */
static bool list_live_lengths(Builder *builder, const Part *array, const Rule *rule,
                              const Wide *siblings, Values *lengths) {
    builder->evaluator.siblings = siblings;
    bool ok = evaluate_values(&builder->evaluator, rule->statement->value->left, lengths);
    builder->evaluator.siblings = NULL;
    *lengths = values_intersect(*lengths, values_between(0, array->type->length, &builder->arena),
                                &builder->arena);
    return ok;
}

/* The values of the sibling that keep the length within the array. One with no rule is tried in a
 * window that is wide enough for a count of bits or an index that starts at -1. */
static bool list_sibling_values(PartWalk *walk, const Part *array, const Rule *rule,
                                const FieldBuilder *sibling, Values *values) {
    Builder *builder = walk->builder;
    Wide room = array->type->length, bits = 8 * (Wide)array->type->size;
    bool is_sole = rule->statement->sibling_count == 1;
    *values = sibling->values;
    if (!sibling->is_bounded || values_count(*values) > MAX_LISTED_VALUES)
        *values = values_intersect(*values,
                                   values_between(is_sole ? -room - 1 : 0,
                                                  !is_sole              ? room
                                                  : bits > LEAST_WINDOW ? bits
                                                                        : LEAST_WINDOW,
                                                  &builder->arena),
                                   &builder->arena);
    if (!is_sole)
        return true;
    STACK(Interval) kept = {0};
    bool ok = spend(builder, (uint64_t)values_count(*values));
    for (size_t i = 0; i < values->count; i++) {
        for (Wide value = values->items[i].low; ok && value <= values->items[i].high; value++) {
            Values lengths;
            ok = list_live_lengths(builder, array, rule, &value, &lengths);
            if (lengths.count)
                PUSH(kept, (Interval){value, value});
        }
    }
    *values = values_of(arena_adopt(&builder->arena, kept.items), kept.count);
    return ok;
}

/* Leaves `length` as it is if some value of the sibling allows several lengths. */
static bool guard_elements(PartWalk *walk, const Part *array, const Rule *rule, uint64_t bit_offset,
                           Values values, LiveLength *length) {
    Builder *builder = walk->builder;
    size_t count = (size_t)values_count(values);
    Wide *lengths = arena_new(&builder->arena, count, sizeof *lengths), longest = 0;
    for (size_t i = 0; i < count; i++) {
        Wide value = values_at(values, (Wide)i);
        Values given;
        if (!list_live_lengths(builder, array, rule, &value, &given))
            return false;
        if (values_count(given) != 1)
            return true;
        lengths[i] = given.items[0].low;
        longest = lengths[i] > longest ? lengths[i] : longest;
    }
    if (!spend(builder, (uint64_t)longest * count / 16))
        return false;
    Liveness *guards = arena_new(&builder->arena, (size_t)longest + 1, sizeof *guards);
    Interval *points = arena_new(&builder->arena, count, sizeof *points);
    for (Wide index = 0; index < longest; index++) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++)
            if (lengths[i] > index)
                points[found++] =
                    (Interval){values_at(values, (Wide)i), values_at(values, (Wide)i)};
        Values live = values_of(points, found);
        live.items = arena_copy(&builder->arena, live.items, live.count, sizeof *points);
        guards[index] = (Liveness){rule, bit_offset, live, array->liveness};
    }
    *length = (LiveLength){(uint64_t)longest, guards};
    note_guarded(walk, array);
    return true;
}

/* With no values, the shape cannot exist. */
static Wide take_value(PartWalk *walk, Fork *fork, Values values) {
    fork->count = (size_t)values_count(values);
    walk->shape->is_impossible |= !values.count;
    return values.count ? values_at(values, (Wide)fork->taken) : 0;
}

bool decide_length(PartWalk *walk, const Part *array, const Rule *rule, LiveLength *length) {
    Builder *builder = walk->builder;
    size_t count = rule->statement->sibling_count;
    const uint64_t *offsets = sibling_offsets(walk, array, rule);
    Wide *chosen = arena_new(&builder->arena, count + 1, sizeof *chosen);
    *length = (LiveLength){0};
    for (size_t i = 0; i < count; i++) {
        FieldBuilder sibling;
        Fork *fork = meet_fork(walk);
        if (!settle_sibling(walk, array, &rule->siblings[i], &sibling) ||
            (!fork->count && !list_sibling_values(walk, array, rule, &sibling, &fork->values)))
            return false;
        PUSH(walk->demands, (Demand){.rule = rule,
                                     .bit_offset = offsets[i],
                                     .values = fork->values,
                                     .is_default = !sibling.rule});
        Values possible = still_possible(walk, offsets[i], fork->values);
        if (count == 1 && values_count(possible) > (is_global(walk) ? 1 : MAX_FORKED_LENGTHS)) {
            fork->count = 1;
            if (!guard_elements(walk, array, rule, offsets[i], possible, length))
                return false;
            if (length->guards)
                return true;
        }
        chosen[i] = take_value(walk, fork, possible);
        if (!possible.count)
            return true;
        PUSH(walk->demands,
             (Demand){.rule = rule,
                      .bit_offset = offsets[i],
                      .values = values_between(chosen[i], chosen[i], &builder->arena)});
    }
    Values lengths;
    if (!list_live_lengths(builder, array, rule, chosen, &lengths))
        return false;
    length->live = (uint64_t)take_value(walk, meet_fork(walk), lengths);
    return true;
}

bool add_dead(PartWalk *walk, const Part *part) {
    const Type *type = part->type;
    const Rule *rule = matches_rule(part->matches);
    if (walk->shape->object_class->role == ROLE_FRESH || (rule && rule->kind == RULE_UNSET))
        return true;
    if (!spend(walk->builder, 10))
        return false;
    if (part->depth > MAX_NESTING)
        return refuse(walk->builder, "`%s` nests more than %d deep", part->key, MAX_NESTING);
    if (type->kind == TYPE_POINTER || (rule && rule->kind == RULE_LINK)) {
        add_preset_link(walk, part, (uint64_t[]){0, dangling_address()}, 2);
        return true;
    }
    bool ok = true;
    for (uint64_t i = 0; ok && type->kind == TYPE_ARRAY && i < type->length; i++) {
        Part element = descend(walk, part, (PathStep){type, ELEMENT, (int64_t)i}, type->target);
        ok = add_dead(walk, &element);
    }
    Part record = *part;
    if (type_is_record(type))
        record.matches = matches_enter(walk->builder, part->matches, type);
    size_t members = type->kind == TYPE_STRUCT ? type->member_count
                                               : type->kind == TYPE_UNION && sole_pointer(type);
    for (size_t i = 0; ok && i < members; i++) {
        Part member = member_part(walk, &record, i);
        ok = add_dead(walk, &member);
    }
    return ok;
}

bool guard_targets(Builder *builder, ShapeBuilder *shape, const FieldBuilder *field,
                   PatternList *targets) {
    Terms *terms = builder->terms;
    Term is_live = term_constant(terms, 1, 1);
    for (const Liveness *liveness = field->liveness; liveness; liveness = liveness->outer) {
        FieldBuilder *sibling = sibling_field(builder, shape, liveness->rule, liveness->bit_offset);
        if (!sibling)
            return false;
        is_live =
            term_binary(terms, OP_AND, is_live, field_is_among(builder, sibling, liveness->values));
    }
    if (term_node(terms, is_live)->kind == TERM_CONSTANT && term_node(terms, is_live)->value)
        return true;
    bool has_null = false;
    FOR_EACH (target, *targets) {
        if (target->kind == PATTERN_CONSTANT && !target->offset && !target->guard)
            has_null = true;
        else
            target->guard =
                target->guard ? term_binary(terms, OP_AND, target->guard, is_live) : is_live;
    }
    TargetPattern dead = {.kind = PATTERN_CONSTANT, .guard = term_not(terms, is_live)};
    if (!has_null)
        PUSH(*targets, dead);
    dead.offset = dangling_address();
    PUSH(*targets, dead);
    return true;
}
