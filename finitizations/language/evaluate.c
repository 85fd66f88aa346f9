/* Expressions are exact: a result that no 64-bit type could hold is an error, and never wraps. */
#include "finitizations/language/lexer.h"
#include "finitizations/language/values.h"

#include <assert.h>

typedef STACK(Interval) IntervalList;

static const Wide largest = (Wide)1 << 64;

static bool fail(Evaluator *evaluator, const Node *node, const char *message) {
    return document_error(evaluator->document, node->span, evaluator->error, "%s", message);
}

bool check_number(const Document *document, const Node *node, bool allows_siblings, Error *error) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_SCOPE:
        return true;
    case NODE_SIBLING:
        return allows_siblings ||
               document_error(document, node->span, error,
                              "only an array's length can depend on a sibling; let the invariant "
                              "relate other fields");
    case NODE_UNARY:
    case NODE_BINARY:
        return check_number(document, node->left, allows_siblings, error) &&
               (!node->right || check_number(document, node->right, allows_siblings, error));
    case NODE_FRACTION:
        return document_error(document, node->span, error,
                              "expected a whole number; a fraction can only be a value of a "
                              "floating-point field, or an end of its range");
    case NODE_CHOICE:
        return document_error(document, node->span, error,
                              "expected one number, but `|` separates alternatives");
    default:
        return document_error(document, node->span, error, "expected a number");
    }
}

static Wide magnitude(Wide value) {
    return value < 0 ? -value : value;
}

static Wide product(Wide a, Wide b) {
    return a && magnitude(b) > largest / magnitude(a) ? largest + 1 : a * b;
}

static Wide apply(int op, Wide a, Wide b) {
    switch (op) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return product(a, b);
    case '/':
        return a / b;
    case '%':
        return a % b;
    case '&':
        return a & b;
    case '^':
        return a ^ b;
    case TOKEN_SHIFT_LEFT:
        return product(a, (Wide)1 << b);
    case TOKEN_SHIFT_RIGHT:
        return a >> b;
    case OPERATOR_MIN:
        return a < b ? a : b;
    default:
        return a > b ? a : b;
    }
}

static bool evaluate_binary(Evaluator *evaluator, const Node *node, Wide *value) {
    Wide a = 0, b = 0;
    if (!evaluate(evaluator, node->left, &a) || !evaluate(evaluator, node->right, &b))
        return false;
    if ((node->op == '/' || node->op == '%') && b == 0)
        return fail(evaluator, node->right, "this divisor is zero");
    if ((node->op == TOKEN_SHIFT_LEFT || node->op == TOKEN_SHIFT_RIGHT) && (b < 0 || b > 64))
        return fail(evaluator, node->right, "a shift is by 0 to 64 bits");
    *value = apply(node->op, a, b);
    return magnitude(*value) <= largest || fail(evaluator, node, "this needs more than 64 bits");
}

bool evaluate(Evaluator *evaluator, const Node *node, Wide *value) {
    switch (node->kind) {
    case NODE_NUMBER:
        *value = node->value;
        return true;
    case NODE_SCOPE:
        evaluator->used_scope = true;
        *value = evaluator->scope;
        return true;
    case NODE_SIBLING:
        assert(evaluator->siblings);
        *value = evaluator->siblings[node->value];
        return true;
    case NODE_UNARY:
        if (!evaluate(evaluator, node->left, value))
            return false;
        if (node->op != '+')
            *value = node->op == '-' ? -*value : ~*value;
        return true;
    default:
        return evaluate_binary(evaluator, node, value);
    }
}

static bool add_stepped(Evaluator *evaluator, const Node *node, Interval range, IntervalList *out) {
    Wide step = 0;
    if (!evaluate(evaluator, node->step, &step))
        return false;
    if (step < 1)
        return fail(evaluator, node->step, "a step is at least 1");
    if (step == 1) {
        PUSH(*out, range);
        return true;
    }
    if ((range.high - range.low) / step + (Wide)out->count >= MAX_LISTED_VALUES)
        return fail(evaluator, node, "a domain with a step can have at most 65536 values");
    for (Wide value = range.low; value <= range.high; value += step)
        PUSH(*out, (Interval){value, value});
    return true;
}

/* Cuts the intervals from `first` on down to the limits. */
static bool fit(Evaluator *evaluator, const Node *node, Interval limits, bool is_low_constant,
                IntervalList *out, size_t first) {
    bool is_empty = true;
    for (size_t i = first, end = out->count; is_low_constant && limits.low == 0 && i < end; i++) {
        Interval part = out->items[i];
        Wide span = limits.high + 1;
        if (part.low < 0 && part.low >= -span / 2)
            PUSH(*out, (Interval){part.low + span, part.high + span});
    }
    for (Interval *part = out->items + first; part < out->items + out->count; part++) {
        part->low = part->low < limits.low ? limits.low : part->low;
        part->high = part->high > limits.high ? limits.high : part->high;
        is_empty &= part->low > part->high;
    }
    if (!is_empty || evaluator->used_scope)
        return true;
    return document_error(
        evaluator->document, node->span, evaluator->error, "the field can only hold %s",
        values_text(values_between(limits.low, limits.high, evaluator->arena), evaluator->arena));
}

static bool add_range(Evaluator *evaluator, const Node *node, const Interval *limits,
                      IntervalList *out) {
    bool is_range = node->kind == NODE_RANGE;
    Interval range = {0, 0};
    if (!evaluate(evaluator, is_range ? node->left : node, &range.low))
        return false;
    bool is_low_constant = !evaluator->used_scope;
    range.high = range.low;
    if (is_range && !evaluate(evaluator, node->right, &range.high))
        return false;
    if (range.low > range.high)
        return evaluator->used_scope || evaluator->siblings ||
               fail(evaluator, node, "this range is empty: the lower end comes first");
    size_t first = out->count;
    if (!is_range || !node->step)
        PUSH(*out, range);
    else if (!add_stepped(evaluator, node, range, out))
        return false;
    return !limits || fit(evaluator, node, *limits, is_low_constant, out, first);
}

static bool add_values(Evaluator *evaluator, const Node *node, const Interval *limits,
                       IntervalList *out) {
    if (node->kind == NODE_CHOICE) {
        for (const Node *option = node->left; option; option = option->next)
            if (!add_values(evaluator, option, limits, out))
                return false;
        return true;
    }
    if (node->kind == NODE_NULL) {
        PUSH(*out, (Interval){0, 0});
        return true;
    }
    Evaluator inner = *evaluator;
    inner.used_scope = false;
    bool ok = add_range(&inner, node, limits, out);
    evaluator->used_scope |= inner.used_scope;
    return ok;
}

static bool collect(Evaluator *evaluator, const Node *node, const Interval *limits,
                    Values *values) {
    IntervalList intervals = {0};
    bool ok = add_values(evaluator, node, limits, &intervals);
    *values = values_of(arena_adopt(evaluator->arena, intervals.items), intervals.count);
    return ok;
}

bool evaluate_values(Evaluator *evaluator, const Node *node, Values *values) {
    return collect(evaluator, node, NULL, values);
}

bool evaluate_domain(Evaluator *evaluator, const Node *node, Interval limits, Values *values) {
    return collect(evaluator, node, &limits, values);
}
