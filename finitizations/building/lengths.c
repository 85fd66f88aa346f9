#include "finitizations/building/lengths.h"

#include "finitizations/building/scalars.h"

static int compare_lengths(const void *a, const void *b) {
    const Length *x = a, *y = b;
    if (x->length != y->length)
        return x->length < y->length ? -1 : 1;
    return (x->siblings > y->siblings) - (x->siblings < y->siblings);
}

static bool too_many_lengths(Builder *builder, const ShapeBuilder *shape, const Rule *rule) {
    const char *path =
        rule ? document_text(&builder->finitization->document, rule->access.span, &builder->arena)
             : shape->object_class->key;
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

bool list_lengths(Builder *builder, ShapeBuilder *shape, const Rule *rule, const uint64_t *siblings,
                  const Node *array, LengthList *lengths) {
    size_t count = rule ? rule->statement->sibling_count : 0;
    Values *domains = arena_new(&builder->arena, count, sizeof *domains);
    Wide cases = 1;
    for (size_t i = 0; i < count; i++) {
        const FieldBuilder *field = sizing_field(builder, shape, rule, siblings[i]);
        if (!field)
            return false;
        domains[i] = field->narrowed;
        if ((cases *= values_count(domains[i])) > MAX_LISTED_VALUES)
            return too_many_lengths(builder, shape, rule);
    }
    Wide *values = arena_new(&builder->arena, (size_t)cases * count + 1, sizeof *values);
    for (Wide number = 0; number < cases; number++, values += count) {
        Wide rest = number;
        for (size_t i = 0; i < count; rest /= values_count(domains[i++]))
            values[i] = values_at(domains[i], rest % values_count(domains[i]));
        if (!add_lengths(builder, array, values, lengths))
            return false;
        if (lengths->count > MAX_LISTED_VALUES)
            return too_many_lengths(builder, shape, rule);
    }
    if (lengths->count)
        qsort(lengths->items, lengths->count, sizeof(Length), compare_lengths);
    return spend(builder, lengths->count + (uint64_t)cases);
}
