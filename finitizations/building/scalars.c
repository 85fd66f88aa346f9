#include "finitizations/building/scalars.h"
#include "finitizations/building/widening.h"
#include "finitizations/language/fractions.h"

Values opaque_values(Arena *arena) {
    const Interval addresses = {LOWEST_ADDRESS, HIGHEST_ADDRESS};
    return values_without(values_between(0, UINT64_MAX, arena), (Values){&addresses, 1}, arena);
}

static Values enumerator_values(const Type *type, Interval limits, Arena *arena) {
    Interval *points = arena_new(arena, type->enumerator_count, sizeof *points);
    for (size_t i = 0; i < type->enumerator_count; i++) {
        int64_t value = type->enumerators[i].value;
        points[i].low = points[i].high =
            type->is_signed ? (Wide)value : (Wide)value_bits(value, type, 8 * (unsigned)type->size);
    }
    return values_intersect(values_of(points, type->enumerator_count), (Values){&limits, 1}, arena);
}

static void settle_default(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field,
                           Interval limits) {
    const Type *type = field->base.type;
    field->values = values_between(limits.low, limits.high, &builder->arena);
    field->is_bounded = type->kind == TYPE_BOOL;
    field->base.is_enumerated = type->kind == TYPE_BOOL || type->kind == TYPE_ENUM;
    if (type->kind != TYPE_ENUM || field->rule || type->has_arithmetic || !type->enumerator_count)
        return;
    field->values = enumerator_values(type, limits, &builder->arena);
    field->is_bounded = true;
    field->reason = "the program does no arithmetic on this enum";
    widen_enum(builder, shape, field);
}

static bool settle_values(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    Field *base = &field->base;
    Interval limits = type_limits(base->type, base->bit_width);
    if (!field->rule || field->rule->kind == RULE_ANY) {
        settle_default(builder, shape, field, limits);
        return true;
    }
    field->is_bounded = true;
    if (field->rule->kind == RULE_OPAQUE) {
        field->values = opaque_values(&builder->arena);
        return true;
    }
    const Node *domain = field->rule->statement->value;
    base->is_enumerated = true;
    if (field->rule->kind == RULE_FRACTIONS) {
        bool ok = evaluate_fractions(&builder->evaluator, domain, base->type, &field->values);
        base->is_enumerated = values_count(field->values) <= MAX_LISTED_VALUES;
        return ok;
    }
    return evaluate_domain(&builder->evaluator, domain, limits, &field->values) &&
           spend(builder, field->values.count) &&
           (base->type->kind != TYPE_FLOAT || values_count(field->values) <= MAX_LISTED_VALUES ||
            document_error(&builder->finitization->document, domain->span, builder->error,
                           "a floating-point field's domain can list at most %d values",
                           MAX_LISTED_VALUES));
}

bool settle_field(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    RuleKind kind = field->rule ? field->rule->kind : RULE_ANY;
    field->base.is_link =
        kind == RULE_LINK || (kind == RULE_ANY && field->base.type->kind == TYPE_POINTER);
    field->base.is_own = kind == RULE_LINK && field->rule->statement->is_own;
    if (field->base.is_link)
        return true;
    bool ok = settle_values(builder, shape, field);
    field->narrowed = field->values;
    return ok;
}

static int compare_offset(const void *offset, const void *field) {
    uint64_t a = *(const uint64_t *)offset, b = ((const FieldBuilder *)field)->base.bit_offset;
    return (a > b) - (a < b);
}

FieldBuilder *sibling_field(Builder *builder, ShapeBuilder *shape, const Rule *rule,
                            uint64_t bit_offset) {
    FieldBuilder *field = shape->fields.count
                              ? bsearch(&bit_offset, shape->fields.items, shape->fields.count,
                                        sizeof *field, compare_offset)
                              : NULL;
    if (field && !field->base.is_link)
        return field;
    const Document *document = &builder->finitization->document;
    if (rule)
        document_error(document, rule->access.span, builder->error,
                       "this depends on a sibling that is unset, a link, or not in use");
    else
        error_set(builder->error, "%s: the characters of a string in `%s` cannot be unset",
                  document->path, shape->object_class->key);
    return NULL;
}

FieldBuilder *sizing_field(Builder *builder, ShapeBuilder *shape, const Rule *rule,
                           uint64_t bit_offset) {
    FieldBuilder *field = sibling_field(builder, shape, rule, bit_offset);
    if (!field || field->rule || field->is_bounded)
        return field;
    Values sizes = values_between(0, builder->space->scope, &builder->arena);
    builder->evaluator.used_scope = true;
    field->values = values_intersect(field->values, sizes, &builder->arena);
    field->narrowed = values_intersect(field->narrowed, sizes, &builder->arena);
    field->is_bounded = field->base.is_enumerated = true;
    field->reason = "it sizes an array";
    field->wording = "0 .. scope";
    return field;
}

Term field_is_among(Builder *builder, FieldBuilder *field, Values values) {
    Terms *terms = builder->terms;
    Field *base = &field->base;
    values = values_intersect(values, field->narrowed, &builder->arena);
    if (!values.count || values_count(values) == values_count(field->narrowed))
        return term_constant(terms, 1, values.count > 0);
    if (!base->variable)
        base->variable = values_variable(field->narrowed, base->type, base->bit_width, terms);
    Operator less = base->type->is_signed ? OP_SLT : OP_ULT;
    Term is_among = term_constant(terms, 1, 0);
    for (size_t i = 0; i < values.count; i++) {
        Term low = term_constant(terms, base->bit_width,
                                 value_bits(values.items[i].low, base->type, base->bit_width));
        Term high = term_constant(terms, base->bit_width,
                                  value_bits(values.items[i].high, base->type, base->bit_width));
        Term is_inside =
            low == high
                ? term_binary(terms, OP_EQ, base->variable, low)
                : term_binary(terms, OP_AND,
                              term_not(terms, term_binary(terms, less, base->variable, low)),
                              term_not(terms, term_binary(terms, less, high, base->variable)));
        is_among = term_binary(terms, OP_OR, is_among, is_inside);
    }
    return is_among;
}
