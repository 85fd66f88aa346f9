/* The values of the fields that are not links. */
#include "finitizations/building/builder.h"

/* Any bits but those of an address, which an opaque pointer could otherwise equal by chance. */
static Values opaque_values(Arena *arena) {
    const Interval addresses = {(Wide)ADDRESS_PREFIX << 56, ((Wide)(ADDRESS_PREFIX + 1) << 56) - 1};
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

static void settle_default(Builder *builder, Slot *slot, Interval limits) {
    const Type *type = slot->field.type;
    slot->values = values_between(limits.low, limits.high, &builder->arena);
    slot->is_bounded = type->kind == TYPE_BOOL;
    slot->field.is_enumerated = type->kind == TYPE_BOOL || type->kind == TYPE_ENUM;
    if (type->kind != TYPE_ENUM || slot->rule || type->has_arithmetic || !type->enumerator_count)
        return;
    slot->values = enumerator_values(type, limits, &builder->arena);
    slot->is_bounded = true;
    slot->reason = "the program does no arithmetic on this enum";
}

static bool settle_values(Builder *builder, Slot *slot) {
    Field *field = &slot->field;
    Interval limits = type_limits(field->type, field->bit_width);
    if (!slot->rule || slot->rule->kind == RULE_ANY) {
        settle_default(builder, slot, limits);
        return true;
    }
    slot->is_bounded = true;
    if (slot->rule->kind == RULE_OPAQUE) {
        slot->values = opaque_values(&builder->arena);
        return true;
    }
    const Node *domain = slot->rule->statement->value;
    field->is_enumerated = true;
    return evaluate_domain(&builder->evaluator, domain, limits, &slot->values) &&
           spend(builder, slot->values.count) &&
           (field->type->kind != TYPE_FLOAT || values_count(slot->values) <= MAX_LISTED_VALUES ||
            document_error(&builder->finitization->document, domain->span, builder->error,
                           "a floating-point field's domain can list at most %d values",
                           MAX_LISTED_VALUES));
}

bool settle_slot(Builder *builder, Slot *slot) {
    RuleKind kind = slot->rule ? slot->rule->kind : RULE_ANY;
    slot->field.is_link =
        kind == RULE_LINK || (kind == RULE_ANY && slot->field.type->kind == TYPE_POINTER);
    if (slot->field.is_link)
        return true;
    bool ok = settle_values(builder, slot);
    slot->narrowed = slot->values;
    return ok;
}

static int compare_offset(const void *offset, const void *slot) {
    uint64_t a = *(const uint64_t *)offset, b = ((const Slot *)slot)->field.bit_offset;
    return (a > b) - (a < b);
}

Slot *sibling_slot(Builder *builder, Draft *draft, const Rule *rule, uint64_t bit_offset) {
    Slot *slot = draft->slots.count ? bsearch(&bit_offset, draft->slots.items, draft->slots.count,
                                              sizeof *slot, compare_offset)
                                    : NULL;
    if (slot && !slot->field.is_link)
        return slot;
    const Document *document = &builder->finitization->document;
    if (rule)
        document_error(document, rule->route.span, builder->error,
                       "this depends on a sibling that is unset, a link, or not in use");
    else
        error_set(builder->error, "%s: the characters of a string in `%s` cannot be unset",
                  document->path, draft->family->key);
    return NULL;
}

Slot *sizing_slot(Builder *builder, Draft *draft, const Rule *rule, uint64_t bit_offset) {
    Slot *slot = sibling_slot(builder, draft, rule, bit_offset);
    if (!slot || slot->rule || slot->is_bounded)
        return slot;
    Values sizes = values_between(0, builder->space->scope, &builder->arena);
    builder->evaluator.used_scope = true;
    slot->values = values_intersect(slot->values, sizes, &builder->arena);
    slot->narrowed = values_intersect(slot->narrowed, sizes, &builder->arena);
    slot->is_bounded = slot->field.is_enumerated = true;
    slot->reason = "it sizes an array";
    slot->wording = "0 .. scope";
    return slot;
}
