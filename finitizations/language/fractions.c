#include "finitizations/language/fractions.h"

#include <math.h>

typedef STACK(Interval) IntervalList;

static bool is_fraction(const Node *node) {
    return node->kind == NODE_FRACTION ||
           (node->kind == NODE_UNARY && node->op != '~' && is_fraction(node->left));
}

bool has_fraction(const Node *domain) {
    if (domain->kind != NODE_CHOICE)
        return domain->kind == NODE_RANGE ? is_fraction(domain->left) || is_fraction(domain->right)
                                          : is_fraction(domain);
    for (const Node *option = domain->left; option; option = option->next)
        if (has_fraction(option))
            return true;
    return false;
}

bool check_fractions(const Document *document, const Node *domain, Error *error) {
    if (domain->kind == NODE_CHOICE) {
        for (const Node *option = domain->left; option; option = option->next)
            if (!check_fractions(document, option, error))
                return false;
        return true;
    }
    if (domain->step && has_fraction(domain))
        return document_error(document, domain->step->span, error,
                              "a range with a fraction has no step; list the values");
    const Node *ends[] = {domain->kind == NODE_RANGE ? domain->left : domain,
                          domain->kind == NODE_RANGE ? domain->right : NULL, domain->step};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] && !is_fraction(ends[i]) && !check_number(document, ends[i], false, error))
            return false;
    return true;
}

static bool evaluate_real(Evaluator *evaluator, const Node *node, double *real) {
    Wide whole = 0;
    if (node->kind == NODE_FRACTION) {
        *real = node->fraction;
        return true;
    }
    if (!is_fraction(node)) {
        bool ok = evaluate(evaluator, node, &whole);
        *real = (double)whole;
        return ok;
    }
    bool ok = evaluate_real(evaluator, node->left, real);
    *real = node->op == '-' ? -*real : *real;
    return ok;
}

/* The floats of one sign are in the order of their bits. */
static bool add_reals(Evaluator *evaluator, const Node *node, unsigned width, IntervalList *bits) {
    double low = 0, high = 0;
    bool is_range = node->kind == NODE_RANGE;
    if (!evaluate_real(evaluator, is_range ? node->left : node, &low) ||
        !evaluate_real(evaluator, is_range ? node->right : node, &high))
        return false;
    if (signbit(low))
        PUSH(*bits,
             (Interval){float_bits(signbit(high) ? high : -0.0, width), float_bits(low, width)});
    if (!signbit(high))
        PUSH(*bits,
             (Interval){float_bits(signbit(low) ? 0.0 : low, width), float_bits(high, width)});
    if (low <= high)
        return true;
    bits->count -= (size_t)(signbit(low) != 0) + !signbit(high);
    return evaluator->used_scope ||
           document_error(evaluator->document, node->span, evaluator->error,
                          "this range is empty: the lower end comes first");
}

static bool add_bits(Evaluator *evaluator, const Node *node, const Type *type, IntervalList *bits) {
    unsigned width = 8 * (unsigned)type->size;
    if (node->kind == NODE_CHOICE) {
        for (const Node *option = node->left; option; option = option->next)
            if (!add_bits(evaluator, option, type, bits))
                return false;
        return true;
    }
    if (has_fraction(node))
        return add_reals(evaluator, node, width, bits);
    Values whole;
    if (!evaluate_domain(evaluator, node, type_limits(type, width), &whole))
        return false;
    if (values_count(whole) + bits->count > MAX_LISTED_VALUES)
        return document_error(evaluator->document, node->span, evaluator->error,
                              "a floating-point field's domain can list at most %d values",
                              MAX_LISTED_VALUES);
    for (size_t i = 0; i < whole.count; i++)
        for (Wide value = whole.items[i].low; value <= whole.items[i].high; value++)
            PUSH(*bits, (Interval){value_bits(value, type, width), value_bits(value, type, width)});
    return true;
}

bool evaluate_fractions(Evaluator *evaluator, const Node *domain, const Type *type, Values *bits) {
    IntervalList intervals = {0};
    bool ok = add_bits(evaluator, domain, type, &intervals);
    *bits = values_of(arena_adopt(evaluator->arena, intervals.items), intervals.count);
    return ok;
}
