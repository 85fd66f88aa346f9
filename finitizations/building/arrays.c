/* Heap arrays and strings: a draft for each length, tied to the siblings by guards. */
#include "finitizations/building/builder.h"

static int compare_lengths(const void *a, const void *b) {
    const Length *x = a, *y = b;
    if (x->length != y->length)
        return x->length < y->length ? -1 : 1;
    return (x->siblings > y->siblings) - (x->siblings < y->siblings);
}

static bool too_many_lengths(Builder *builder, const Draft *draft, const Rule *rule) {
    const char *path =
        rule ? document_text(&builder->finitization->document, rule->route.span, &builder->arena)
             : draft->family->key;
    return refuse(builder, "`%s` would have more than %d lengths; bound the fields that size it",
                  path, MAX_LISTED_VALUES);
}

/* A length below zero counts as zero, so that no value of a sibling is left without an array. */
static bool add_lengths(Builder *builder, const Node *array, const Wide *siblings,
                        LengthList *lengths) {
    Values values = values_between(0, builder->space->scope, &builder->arena);
    builder->evaluator.used_scope |= !array->left;
    builder->evaluator.siblings = siblings;
    bool ok = !array->left || evaluate_values(&builder->evaluator, array->left, &values);
    builder->evaluator.siblings = NULL;
    if (ok && values.count && values.items[0].low < 0)
        PUSH(*lengths, (Length){0, siblings});
    for (size_t i = 0; ok && i < values.count; i++) {
        Wide first = values.items[0].low < 0 && values.items[i].low < 1 ? 1 : values.items[i].low;
        for (Wide n = first; n <= values.items[i].high && lengths->count <= MAX_LISTED_VALUES; n++)
            PUSH(*lengths,
                 (Length){n > MAX_OBJECT_SIZE ? MAX_OBJECT_SIZE + 1 : (uint64_t)n, siblings});
    }
    return ok;
}

bool list_lengths(Builder *builder, Draft *draft, const Rule *rule, const uint64_t *siblings,
                  const Node *array, LengthList *lengths) {
    size_t count = rule ? rule->statement->sibling_count : 0;
    Values *domains = arena_new(&builder->arena, count, sizeof *domains);
    Wide cases = 1;
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = sizing_slot(builder, draft, rule, siblings[i]);
        if (!slot)
            return false;
        domains[i] = slot->narrowed;
        if ((cases *= values_count(domains[i])) > MAX_LISTED_VALUES)
            return too_many_lengths(builder, draft, rule);
    }
    Wide *values = arena_new(&builder->arena, (size_t)cases * count + 1, sizeof *values);
    for (Wide number = 0; number < cases; number++, values += count) {
        Wide rest = number;
        for (size_t i = 0; i < count; rest /= values_count(domains[i++]))
            values[i] = values_at(domains[i], rest % values_count(domains[i]));
        if (!add_lengths(builder, array, values, lengths))
            return false;
        if (lengths->count > MAX_LISTED_VALUES)
            return too_many_lengths(builder, draft, rule);
    }
    if (lengths->count)
        qsort(lengths->items, lengths->count, sizeof(Length), compare_lengths);
    return spend(builder, lengths->count + (uint64_t)cases);
}

static Family *array_family(Builder *builder, const Draft *draft, const Slot *slot,
                            const Node *array) {
    int parameter = slot_parameter(draft, slot);
    FOR_EACH (family, builder->families)
        if ((*family)->array == array && (*family)->parameter == parameter &&
            matches_equal((*family)->matches, slot->matches))
            return *family;
    const char *name = slot->member
                           ? slot->member->name
                           : ARENA_FORMAT(&builder->space->arena, "%s_items", draft->family->name);
    bool has_element = slot->rule && slot->rule->element;
    return family_add(builder,
                      (Family){.role = ROLE_ARRAY,
                               .type = has_element ? slot->rule->element : slot->field.type->target,
                               .name = name,
                               .key = ARENA_FORMAT(&builder->arena, "%s[]", slot->key),
                               .matches = slot->matches,
                               .array = array,
                               .parameter = parameter});
}

static bool aim_at_length(const Family *family, uint64_t elements, Term guard, AimList *aims) {
    size_t before = aims->count;
    FOR_EACH (draft, family->drafts)
        if ((*draft)->type->length == elements)
            PUSH(*aims, (Aim){.kind = AIM_DRAFT, .draft = *draft, .guard = guard});
    return aims->count > before;
}

static Term guard_for(Builder *builder, Draft *draft, const Slot *slot, const Wide *values) {
    Terms *terms = builder->terms;
    Term guard = 0;
    for (size_t i = 0; slot->rule && i < slot->rule->statement->sibling_count; i++) {
        Slot *sibling = sibling_slot(builder, draft, slot->rule, slot->siblings[i]);
        Field *field = &sibling->field;
        if (values_count(sibling->narrowed) == 1)
            continue;
        if (!field->variable)
            field->variable =
                values_variable(sibling->narrowed, field->type, field->bit_width, terms);
        Term value = term_constant(terms, field->bit_width,
                                   value_bits(values[i], field->type, field->bit_width));
        Term equal = term_binary(terms, OP_EQ, field->variable, value);
        guard = guard ? term_binary(terms, OP_AND, guard, equal) : equal;
    }
    return guard;
}

static bool aim_at_array(Builder *builder, Family *family, uint64_t length, Term guard,
                         AimList *aims) {
    uint64_t elements = length + (family->array->kind == NODE_STRING);
    if (!elements) {
        PUSH(*aims, (Aim){.kind = AIM_CONSTANT, .guard = guard});
        return true;
    }
    if (!aim_at_length(family, elements, guard, aims)) {
        if (!lay_out(builder, family, length))
            return false;
        aim_at_length(family, elements, guard, aims);
    }
    int parameter = family->parameter;
    if (parameter == NO_PARAMETER || builder->entry->variables[parameter].mark != MARK_ALIAS)
        return true;
    FOR_EACH (other, builder->families)
        if ((*other)->role == ROLE_ARRAY && (*other)->parameter != NO_PARAMETER &&
            (*other)->parameter < parameter && types_match((*other)->type, family->type))
            (*other)->is_pointed_in |= aim_at_length(*other, elements, guard, aims);
    return true;
}

bool aim_at_arrays(Builder *builder, Draft *draft, Slot *slot, const Node *array, AimList *aims) {
    LengthList lengths = {0};
    bool ok = list_lengths(builder, draft, slot->rule, slot->siblings, array, &lengths);
    Family *family = array_family(builder, draft, slot, array);
    FOR_EACH (length, lengths)
        ok = ok && aim_at_array(builder, family, length->length,
                                guard_for(builder, draft, slot, length->siblings), aims);
    STACK_FREE(lengths);
    return ok;
}

/* The most links to these arrays that one object of the family has. */
static uint64_t count_links(const Family *holder, const Family *arrays) {
    uint64_t most = 0;
    FOR_EACH (draft, holder->drafts) {
        uint64_t links = 0;
        FOR_EACH (slot, (*draft)->slots) {
            bool holds = false;
            FOR_EACH (aim, slot->aims)
                holds |= aim->kind == AIM_DRAFT && aim->draft->family == arrays;
            links += holds && slot_parameter(*draft, slot) == arrays->parameter;
        }
        most = links > most ? links : most;
    }
    return most;
}

static uint64_t count_holders(const Builder *builder, const Family *arrays) {
    uint64_t total = 0;
    FOR_EACH (family, builder->families)
        total += count_links(*family, arrays) * (*family)->count;
    return total > MAX_INPUT_FIELDS ? MAX_INPUT_FIELDS : total;
}

/* Whether `arrays` can lie in `holder`, through any number of other arrays. */
static bool can_lie_in(const Builder *builder, const Family *arrays, const Family *holder,
                       AddressSet **seen) {
    FOR_EACH (inner, builder->families)
        if ((*inner)->role == ROLE_ARRAY && count_links(holder, *inner) && set_add(seen, *inner) &&
            (*inner == arrays || can_lie_in(builder, arrays, *inner, seen)))
            return true;
    return false;
}

/* There is an array for each link that can hold one, unless they nest without end. */
void count_arrays(Builder *builder) {
    FOR_EACH (family, builder->families) {
        AddressSet *seen = NULL;
        if ((*family)->role == ROLE_ARRAY && can_lie_in(builder, *family, *family, &seen)) {
            (*family)->is_pooled = builder->evaluator.used_scope = true;
            (*family)->count = (uint64_t)builder->space->scope;
        }
        set_free(&seen);
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (family, builder->families) {
            if ((*family)->role != ROLE_ARRAY || (*family)->is_pooled)
                continue;
            uint64_t count = count_holders(builder, *family);
            has_grown |= count > (*family)->count;
            (*family)->count = count;
        }
    }
}
