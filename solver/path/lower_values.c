/* Terms as sums. Addition and multiplication by a constant commute with wrapping, so a sum need
 * only be congruent to its term, and while it is built its numbers count modulo 2^64. It is reduced
 * to the term's range only where an operator needs the true value, such as an extension or a
 * division. */
#include "solver/path/lowering.h"
#include "support/tuning.h"

static bool add_term(Store *store, Sum *sum, Term term, uint64_t factor);

static bool add_constant(Sum *sum, uint64_t constant) {
    sum->constant = (uint64_t)sum->constant + constant;
    return true;
}

static bool add_variable(Store *store, Sum *sum, IntVariable *variable, uint64_t factor) {
    if (is_pinned(variable))
        return add_constant(sum, factor * (uint64_t)variable->value);
    Wide offset;
    variable = find_representative(variable, &offset);
    add_constant(sum, factor * (uint64_t)offset);
    for (Addend *old = sum->addends; old < sum->addends + sum->count; old++)
        if (old->variable == variable) {
            old->factor = (int64_t)((uint64_t)old->factor + factor);
            return true;
        }
    if (sum->count == MOST_ADDENDS)
        return halt(store, HALT_GAVE_UP);
    sum->addends[sum->count++] = (Addend){variable, (int64_t)factor};
    return true;
}

static bool add_sum(Store *store, Sum *sum, const Sum *more, uint64_t factor) {
    for (size_t i = 0; i < more->count; i++)
        if (!add_variable(store, sum, more->addends[i].variable,
                          factor * (uint64_t)more->addends[i].factor))
            return false;
    return add_constant(sum, factor * (uint64_t)more->constant);
}

static bool add_integer(Store *store, Sum *sum, Term term, bool is_signed, uint64_t factor) {
    Sum value;
    return integer_sum(store, term, is_signed, &value) && add_sum(store, sum, &value, factor);
}

bool pin_term(Store *store, Term term, uint64_t *value) {
    unsigned width = term_node(store->terms, term)->width;
    Sum sum;
    if (!modular_sum(store, term, 0, width, &sum) || !sum_pin(store, &sum))
        return false;
    *value = (uint64_t)sum.constant & width_mask(width);
    return true;
}

/* Makes the operand with fewer values of a commutative operator constant, and lowers the other. */
static bool pin_narrower(Store *store, const TermNode *node, uint64_t *constant, Sum *other) {
    Sum narrow;
    if (!modular_sum(store, node->a, 0, node->width, other) ||
        !modular_sum(store, node->b, 0, node->width, &narrow))
        return false;
    Interval a_range = sum_range(other), b_range = sum_range(&narrow);
    if (a_range.high - a_range.low < b_range.high - b_range.low) {
        Sum wide = narrow;
        narrow = *other;
        *other = wide;
    }
    if (!sum_pin(store, &narrow))
        return false;
    *constant = (uint64_t)narrow.constant & width_mask(node->width);
    return true;
}

static bool add_product(Store *store, Sum *sum, const TermNode *node, uint64_t factor) {
    Sum other;
    uint64_t constant;
    return pin_narrower(store, node, &constant, &other) &&
           add_sum(store, sum, &other, factor * constant);
}

/* A run of bits is a difference of two remainders, so x & mask is a sum with one remainder for each
 * place where the mask changes. But rounding down is a multiple of a quotient, which needs no case
 * for each remainder. */
static bool add_masked(Store *store, Sum *sum, const Sum *x, uint64_t mask, unsigned width,
                       uint64_t factor) {
    uint64_t changes = (mask ^ mask >> 1) & width_mask(width) >> 1;
    if (store->relates_variables && __builtin_popcountll(changes) == 1 && !(mask & 1)) {
        Sum quotient = *x;
        return sum_divide(store, &quotient, (Division){2 * changes, false}) &&
               add_sum(store, sum, &quotient, factor * 2 * changes);
    }
    for (; changes; changes &= changes - 1) {
        unsigned place = (unsigned)__builtin_ctzll(changes);
        Sum low_bits = *x;
        if (!sum_reduce(store, &low_bits, power_of_two(place + 1), 0) ||
            !add_sum(store, sum, &low_bits, mask >> place & 1 ? factor : 0 - factor))
            return false;
    }
    return !(mask >> (width - 1)) || add_sum(store, sum, x, factor);
}

/* x | m is x + m - (x & m), and x ^ m is x + m - 2 (x & m). */
static bool add_bitwise(Store *store, Sum *sum, const TermNode *node, uint64_t factor) {
    Sum x;
    uint64_t mask;
    if (!pin_narrower(store, node, &mask, &x))
        return false;
    if (x.count == 0 || __builtin_popcountll(mask ^ mask >> 1) > (int)tuning.few_mask_changes)
        return sum_pin(store, &x) &&
               add_constant(
                   sum, factor * operator_apply(node->op, node->width, (uint64_t)x.constant, mask));
    if (node->op == OP_AND)
        return add_masked(store, sum, &x, mask, node->width, factor);
    return add_constant(sum, factor * mask) && add_sum(store, sum, &x, factor) &&
           add_masked(store, sum, &x, mask, node->width,
                      (node->op == OP_OR ? 1 : 2) * (0 - factor));
}

static bool add_division(Store *store, Sum *sum, const TermNode *node, uint64_t divisor_bits,
                         uint64_t factor) {
    bool is_signed = node->op == OP_SDIV || node->op == OP_SREM, is_negative = false;
    Wide divisor = is_signed ? (Wide)as_signed(divisor_bits, node->width) : (Wide)divisor_bits;
    Wide size = wide_abs(divisor);
    Sum value;
    if (!integer_sum(store, node->a, is_signed, &value))
        return false;
    if (node->op == OP_UDIV || node->op == OP_SDIV)
        return sum_divide(store, &value, (Division){size, is_signed}) &&
               add_sum(store, sum, &value, divisor < 0 ? 0 - factor : factor);
    return (!is_signed || sum_pick_sign(store, &value, &is_negative)) &&
           sum_reduce(store, &value, size, is_negative ? 1 - size : 0) &&
           add_sum(store, sum, &value, factor);
}

/* A division or a shift, which is linear once its right operand is constant. */
static bool add_nonlinear(Store *store, Sum *sum, const TermNode *node, uint64_t factor) {
    uint64_t a, b;
    if (!pin_term(store, node->b, &b))
        return false;
    if (node->op >= OP_UDIV && node->op <= OP_SREM && b != 0)
        return add_division(store, sum, node, b, factor);
    if (node->op == OP_SHL)
        return b >= node->width || add_term(store, sum, node->a, factor << b);

    if ((node->op == OP_LSHR || node->op == OP_ASHR) && b < node->width) {
        Sum value;
        return integer_sum(store, node->a, node->op == OP_ASHR, &value) &&
               sum_divide(store, &value, (Division){power_of_two((unsigned)b), false}) &&
               add_sum(store, sum, &value, factor);
    }
    return pin_term(store, node->a, &a) &&
           add_constant(sum, factor * operator_apply(node->op, node->width, a, b));
}

static bool add_extract(Store *store, Sum *sum, const TermNode *node, uint64_t factor) {
    unsigned low_bit = (unsigned)node->value;
    if (low_bit == 0)
        return add_term(store, sum, node->a, factor);
    Sum value;
    return modular_sum(store, node->a, 0, low_bit + node->width, &value) &&
           sum_divide(store, &value, (Division){power_of_two(low_bit), false}) &&
           add_sum(store, sum, &value, factor);
}

/* Whether it is `flag == constant`, where the flag has two values. That is linear in the flag. */
static bool tests_flag(const Terms *terms, const TermNode *node) {
    const TermNode *flag = term_node(terms, node->a), *b = term_node(terms, node->b);
    return node->op == OP_EQ && flag->kind == TERM_VARIABLE && flag->most == 1 && flag->width > 1 &&
           b->kind == TERM_CONSTANT && b->value <= 1;
}

static bool add_binary(Store *store, Sum *sum, Term term, uint64_t factor) {
    const TermNode *node = term_node(store->terms, term);
    if (node->op == OP_ADD || node->op == OP_SUB)
        return add_term(store, sum, node->a, factor) &&
               add_term(store, sum, node->b, node->op == OP_ADD ? factor : 0 - factor);
    if (term_counts_zeros(node))
        return add_term(store, sum, term_as_choices(store->terms, term), factor);
    if (node->op == OP_MUL)
        return add_product(store, sum, node, factor);
    if (store->relates_variables && tests_flag(store->terms, node))
        return term_node(store->terms, node->b)->value
                   ? add_term(store, sum, node->a, factor)
                   : add_constant(sum, factor) && add_term(store, sum, node->a, 0 - factor);
    bool truth;
    if (operator_is_test(node->op) ||
        (node->width == 1 && node->op >= OP_AND && node->op <= OP_XOR))
        return pick_truth(store, term, &truth) && add_constant(sum, factor * truth);
    /* Following a hash operator by operator costs more than evaluating it on each of a few keys. */
    if (node->size > tuning.small_term &&
        store_count_assignments(store, term, tuning.few_keys) <= tuning.few_keys)
        return pick_unpinned(store) && add_constant(sum, factor * store_evaluate(store, term));
    return (node->op >= OP_AND && node->op <= OP_XOR ? add_bitwise : add_nonlinear)(store, sum,
                                                                                    node, factor);
}

/* Adds factor times something that is congruent to the term modulo 2^(its width). */
static bool add_term(Store *store, Sum *sum, Term term, uint64_t factor) {
    const TermNode *node = term_node(store->terms, term);
    if (node->kind == TERM_VARIABLE)
        return add_variable(store, sum, store_variable(store, node), factor);
    const Fact *fact = usable_fact(store, term);
    if (fact || node->kind == TERM_CONSTANT)
        return add_constant(sum, factor * (fact ? fact->value : node->value));
    if (!take_step(store))
        return false;
    bool truth;
    switch (node->kind) {
    case TERM_BINARY:
        return add_binary(store, sum, term, factor);
    case TERM_NOT:
        return add_constant(sum, factor) && add_term(store, sum, node->a, 0 - factor);
    case TERM_EXTRACT:
        return add_extract(store, sum, node, factor);
    case TERM_CONCAT:
        return add_term(store, sum, node->a, factor << term_node(store->terms, node->b)->width) &&
               add_integer(store, sum, node->b, false, factor);
    case TERM_ITE:
        return pick_truth(store, node->a, &truth) &&
               add_term(store, sum, truth ? node->b : node->c, factor);
    default:
        return add_integer(store, sum, node->a, node->kind == TERM_SEXT, factor);
    }
}

bool modular_sum(Store *store, Term a, Term b, unsigned width, Sum *sum) {
    sum_set(sum, 0);
    if (!add_term(store, sum, a, 1) || (b && !add_term(store, sum, b, UINT64_MAX)))
        return false;
    sum->constant = as_signed((uint64_t)sum->constant, width);
    size_t kept = 0;
    for (size_t i = 0; i < sum->count; i++) {
        int64_t factor = as_signed((uint64_t)sum->addends[i].factor, width);
        if (factor != 0)
            sum->addends[kept++] = (Addend){sum->addends[i].variable, width == 1 ? 1 : factor};
    }
    sum->count = kept;
    if (sum_is_tame(sum))
        return true;
    uint64_t value = (uint64_t)sum->constant;
    for (size_t i = 0; i < sum->count; i++) {
        if (!pick_value(store, sum->addends[i].variable))
            return false;
        value += (uint64_t)sum->addends[i].factor * (uint64_t)sum->addends[i].variable->value;
    }
    sum_set(sum, as_signed(value, width));
    return true;
}

/* A variable takes its signedness from the first operator that cares. */
static bool settle_signedness(Store *store, const TermNode *node, bool is_signed) {
    if (node->kind == TERM_BINARY && node->op == OP_ADD)
        node = term_node(store->terms, node->a);
    if (node->kind != TERM_VARIABLE || store->may_split || store->keeps_signedness)
        return true;
    IntVariable *variable = store_variable(store, node);
    if (!variable->is_signedness_settled && variable->is_signed != is_signed) {
        store->misread = variable;
        return halt(store, HALT_SIGNEDNESS);
    }
    variable->is_signedness_settled = true;
    return true;
}

bool integer_sum(Store *store, Term term, bool is_signed, Sum *sum) {
    const TermNode *node = term_node(store->terms, term);
    return settle_signedness(store, node, is_signed) &&
           modular_sum(store, term, 0, node->width, sum) &&
           sum_reduce(store, sum, power_of_two(node->width),
                      type_range(node->width, is_signed).low);
}
