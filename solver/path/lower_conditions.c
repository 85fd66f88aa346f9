/* Literals as constraints. A comparison with a constant is carried back through extensions,
 * offsets, divisions and masks, which keeps it a statement about one value set. */
#include "solver/path/lowering.h"
#include "support/tuning.h"

static bool post_within(Store *store, Term term, WrappedInterval allowed);

static bool post_truth(Store *store, Term condition, bool truth) {
    return post_within(store, condition, (WrappedInterval){truth, 0});
}

static bool known_truth(const Store *store, Term condition, bool *truth) {
    const TermNode *node = term_node(store->terms, condition);
    const Fact *fact = usable_fact(store, node->kind == TERM_NOT ? node->a : condition);
    *truth = fact && fact->value != (node->kind == TERM_NOT);
    return fact;
}

/* A condition that occurs several times in a literal is picked once. */
bool pick_truth(Store *store, Term condition, bool *truth) {
    if (!store->may_split)
        return known_truth(store, condition, truth) || halt(store, HALT_NEEDS_CASES);
    FOR_EACH (picked, store->picked_truths) {
        *truth = picked->allowed.low;
        if (picked->term == condition)
            return true;
    }
    if (!pick_side(store, store_evaluate(store, condition), truth) ||
        !post_truth(store, condition, *truth))
        return false;
    PUSH_UNDOABLY(store, store->picked_truths, (Literal){condition, {*truth, 0}});
    return true;
}

/* The numbers of `range` that lie in the wrapped interval, if any: from part->low up to part->high,
 * going round from the top of the range to its bottom if need be. The wrapped interval is not the
 * whole circle. */
static bool clip(WrappedInterval allowed, unsigned width, Interval range, Interval *part) {
    Wide first = range.low + ((allowed.low - (uint64_t)range.low) & width_mask(width));
    Wide last = first + allowed.span, wrapped_last = last - power_of_two(width);
    bool wraps = wrapped_last >= range.low;
    *part = (Interval){first <= range.high ? first : range.low,
                       MIN(wraps ? wrapped_last : last, range.high)};
    return first <= range.high || wraps;
}

/* For a node that divides its operand by a positive constant or, dividing by 1, extends it. */
static bool post_quotient(Store *store, const TermNode *node, WrappedInterval allowed,
                          Division division) {
    unsigned width = term_node(store->terms, node->a)->width;
    Interval operands = type_range(width, division.truncates), part;
    Interval quotients = {division_apply(division, operands.low),
                          division_apply(division, operands.high)};
    if (!clip(allowed, node->width, quotients, &part))
        return halt(store, HALT_CONFLICT);
    Wide first = MAX(division_invert(division, part.low).low, operands.low);
    Wide last = MIN(division_invert(division, part.high).high, operands.high);
    return post_within(store, node->a, wrapped_between(width, (uint64_t)first, (uint64_t)last));
}

/* The stride of the dividends, all of one sign, whose remainder lies in the wrapped interval. */
static Stride remainder_stride(WrappedInterval allowed, unsigned width, Wide divisor,
                               bool is_negative) {
    Interval part, remainders = {is_negative ? 1 - divisor : 0, is_negative ? 0 : divisor - 1};
    bool is_met = clip(allowed, width, remainders, &part);
    return (Stride){is_negative ? (Interval){-WIDE_INFINITY, -1} : (Interval){0, WIDE_INFINITY},
                    part.low, divisor, is_met ? floor_mod(part.high - part.low, divisor) + 1 : 0};
}

static bool post_shifted_stride(Store *store, IntVariable *variable, Wide shift, Stride stride) {
    stride.window = (Interval){stride.window.low - shift, stride.window.high - shift};
    stride.phase -= shift;
    return post_stride(store, variable, stride);
}

static bool post_remainder(Store *store, const TermNode *node, WrappedInterval allowed,
                           Wide divisor) {
    Sum sum;
    bool is_negative = false;
    if (!integer_sum(store, node->a, node->op == OP_SREM, &sum))
        return false;
    if (node->op == OP_SREM && sum.count == 1 && sum.addends[0].factor == 1)
        return post_shifted_stride(store, sum.addends[0].variable, sum.constant,
                                   remainder_stride(allowed, node->width, divisor, true)) &&
               post_shifted_stride(store, sum.addends[0].variable, sum.constant,
                                   remainder_stride(allowed, node->width, divisor, false));
    if (node->op == OP_SREM && !sum_pick_sign(store, &sum, &is_negative))
        return false;
    Stride stride = remainder_stride(allowed, node->width, divisor, is_negative);
    return post_periodic(store, &sum, stride.phase, stride.period, stride.length);
}

/* Bits `low_bit` and up of the term, `width` of them, lie in the wrapped interval. */
static bool post_bits(Store *store, Term term, unsigned low_bit, unsigned width,
                      WrappedInterval allowed) {
    Sum sum;
    return modular_sum(store, term, 0, low_bit + width, &sum) &&
           post_periodic(store, &sum, (Wide)allowed.low << low_bit, power_of_two(low_bit + width),
                         ((Wide)allowed.span + 1) << low_bit);
}

static bool post_comparison(Store *store, const TermNode *node, bool truth) {
    const TermNode *right = term_node(store->terms, node->b);
    unsigned width = right->width;
    if (right->kind == TERM_CONSTANT) {
        WrappedInterval allowed = comparison_interval(node->op, right);
        return post_within(store, node->a, truth ? allowed : wrapped_complement(allowed, width));
    }
    Sum a, b;
    if (node->op == OP_EQ) {
        Wide period = power_of_two(width);
        return modular_sum(store, node->a, node->b, width, &a) &&
               post_periodic(store, &a, !truth, period, truth ? 1 : period - 1);
    }
    return integer_sum(store, node->a, node->op == OP_SLT, &a) &&
           integer_sum(store, node->b, node->op == OP_SLT, &b) && sum_add(store, &a, &b, -1) &&
           post_inside(store, &a,
                       truth ? (Interval){-WIDE_INFINITY, -1} : (Interval){0, WIDE_INFINITY});
}

static bool post_overflow(Store *store, const TermNode *node, bool truth) {
    Sum a, b, product;
    if (!integer_sum(store, node->a, true, &a) || !integer_sum(store, node->b, true, &b))
        return false;
    Sum *result = &a;
    if (node->op == OP_MUL_OVERFLOWS) {
        Sum *pinned = a.count == 0 ? &a : &b;
        result = &product;
        sum_set(result, 0);
        if (!sum_pin(store, pinned) ||
            !sum_add(store, result, pinned == &a ? &b : &a, (int64_t)pinned->constant))
            return false;
    } else if (!sum_add(store, result, &b, node->op == OP_ADD_OVERFLOWS ? 1 : -1)) {
        return false;
    }
    Interval fitting = type_range(term_node(store->terms, node->a)->width, true);
    return (truth ? post_outside : post_inside)(store, result, fitting);
}

static bool post_connective(Store *store, const TermNode *node, bool truth) {
    bool deciding = node->op == OP_OR, first;
    if (node->op != OP_XOR && truth != deciding)
        return post_truth(store, node->a, truth) && post_truth(store, node->b, truth);
    bool swaps = known_truth(store, node->b, &first);
    Term other = swaps ? node->a : node->b;
    if (!swaps && !pick_truth(store, node->a, &first))
        return false;
    if (node->op == OP_XOR)
        return post_truth(store, other, truth != first);
    return first == deciding || post_truth(store, other, truth);
}

/* The words with so many leading zeros are a range. */
static bool post_zeros(Store *store, Term count, WrappedInterval allowed) {
    const TermNode *node = term_node(store->terms, count);
    unsigned width = node->width;
    Interval part;
    if (!clip(allowed, width, (Interval){0, width}, &part))
        return halt(store, HALT_CONFLICT);
    if (node->op == OP_TRAILING_ZEROS && (part.low > 0 || part.high < width - 1))
        return post_within(store, term_as_choices(store->terms, count), allowed);
    if (node->op == OP_TRAILING_ZEROS)
        return part.high == width ||
               post_within(store, node->a, wrapped_between(width, 1, UINT64_MAX));
    uint64_t first = (uint64_t)(power_of_two(width - (unsigned)part.high) / 2);
    uint64_t last = (uint64_t)(power_of_two(width - (unsigned)part.low) - 1);
    return post_within(store, node->a, wrapped_between(width, first, last));
}

/* `(start | end) % PAGE == 0` tests two numbers at once. */
static bool post_bitwise_or(Store *store, const TermNode *node, bool is_zero) {
    WrappedInterval zero = {0, 0}, nonzero = wrapped_complement(zero, node->width);
    bool is_first_set = false;
    if (!is_zero && !pick_side(store, store_evaluate(store, node->a), &is_first_set))
        return false;
    return is_first_set ? post_within(store, node->a, nonzero)
                        : post_within(store, node->a, zero) &&
                              post_within(store, node->b, is_zero ? zero : nonzero);
}

static bool post_binary(Store *store, Term term, WrappedInterval allowed) {
    const TermNode *node = term_node(store->terms, term), *b = term_node(store->terms, node->b);
    Operator op = node->op;
    if (operator_is_test(op))
        return (op <= OP_SLT ? post_comparison : post_overflow)(store, node, allowed.low);
    if (node->width == 1 && op >= OP_AND && op <= OP_XOR)
        return post_connective(store, node, allowed.low);
    if (term_counts_zeros(node))
        return post_zeros(store, term, allowed);
    bool is_zero = !allowed.low && !allowed.span;
    if (op == OP_OR && b->kind != TERM_CONSTANT && store->relates_variables &&
        (is_zero || (allowed.low == 1 && allowed.span == width_mask(node->width) - 1)))
        return post_bitwise_or(store, node, is_zero);
    if (b->kind == TERM_CONSTANT) {
        bool is_signed = op == OP_SDIV || op == OP_SREM;
        Wide constant = is_signed ? (Wide)b->signed_least : (Wide)b->value;
        if (op == OP_ADD)
            return post_within(store, node->a,
                               (WrappedInterval){(allowed.low - b->value) & width_mask(node->width),
                                                 allowed.span});
        if ((op == OP_UDIV || op == OP_SDIV) && constant > 0)
            return post_quotient(store, node, allowed, (Division){constant, is_signed});
        if ((op == OP_UREM || op == OP_SREM) && constant != 0)
            return post_remainder(store, node, allowed, wide_abs(constant));
    }
    return post_bits(store, term, 0, node->width, allowed);
}

static bool post_within(Store *store, Term term, WrappedInterval allowed) {
    const TermNode *node = term_node(store->terms, term);
    if (allowed.span == width_mask(node->width))
        return true;

    const Fact *fact = usable_fact(store, term);
    if (fact || node->kind == TERM_CONSTANT)
        return wrapped_contains(allowed, node->width, fact ? fact->value : node->value) ||
               halt(store, HALT_CONFLICT);
    if (!take_step(store))
        return false;
    bool truth;
    switch (node->kind) {
    case TERM_BINARY:
        return post_binary(store, term, allowed);
    case TERM_NOT:
        return post_truth(store, node->a, !allowed.low);
    case TERM_ZEXT:
    case TERM_SEXT:
        return post_quotient(store, node, allowed, (Division){1, node->kind == TERM_SEXT});
    case TERM_EXTRACT:
        return post_bits(store, node->a, (unsigned)node->value, node->width, allowed);
    case TERM_ITE:
        return pick_truth(store, node->a, &truth) &&
               post_within(store, truth ? node->b : node->c, allowed);
    default:
        return post_bits(store, term, 0, node->width, allowed);
    }
}

/* The amount of an innermost shift by a variable. */
static Term first_shift(const Terms *terms, Term term) {
    for (;;) {
        const TermNode *node = term_node(terms, term);
        term = term_node(terms, node->a)->traits & TRAIT_SHIFTS   ? node->a
               : term_node(terms, node->b)->traits & TRAIT_SHIFTS ? node->b
                                                                  : node->c;
        if (!term)
            return node->b;
    }
}

static Term replace_amount(void *context, Term part) {
    const Term *amount_and_value = context;
    return part == amount_and_value[0] ? amount_and_value[1] : 0;
}

/* With the amounts picked, the rules of terms see through shifts and masks to the bits meant. */
static bool pick_shifts(Store *store, Term *term) {
    while (term_node(store->terms, *term)->traits & TRAIT_SHIFTS) {
        Term amount = first_shift(store->terms, *term);
        uint64_t value;
        if (!take_step(store) || !pin_term(store, amount, &value))
            return false;
        Term constant = term_constant(store->terms, term_node(store->terms, amount)->width, value);
        *term = term_replace(store->terms, *term, replace_amount, (Term[]){amount, constant});
    }
    return true;
}

bool post_literal(Store *store, Literal literal) {

    store->steps_left =
        (int)(store->may_split ? tuning.lowering_steps_in_case : tuning.lowering_steps);
    return (!store->may_split || pick_shifts(store, &literal.term)) &&
           post_within(store, literal.term, literal.allowed);
}

bool post_by_trial(Store *store, Literal literal) {

    if (store_count_assignments(store, literal.term, tuning.few_values) > tuning.few_values ||
        store->unpinned.count > 1)
        return halt(store, HALT_NEEDS_CASES);
    if (store->unpinned.count == 0)
        return store_satisfies(store, literal) || halt(store, HALT_CONFLICT);
    IntVariable *variable = store->unpinned.items[0];
    for (Wide value = variable->set.low; value <= variable->set.high; value++) {
        if (!value_set_contains(&variable->set, value))
            continue;
        Wide modelled = variable->value;
        variable->value = value;
        bool holds = store_satisfies(store, literal);
        variable->value = modelled;
        if (!holds && !post_hole(store, variable, (Interval){value, value}))
            return false;
    }
    return true;
}
