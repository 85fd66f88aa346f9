/* Rules for arithmetic and bitwise operators. A rule returns 0 where it does not apply.
 * A sum keeps its constant outermost, so that two constants always meet. */
#include "machine/terms/internal.h"

static bool is_commutative(Operator op) {
    return op == OP_ADD || op == OP_MUL || op == OP_AND || op == OP_OR || op == OP_XOR ||
           op == OP_EQ || op == OP_ADD_OVERFLOWS || op == OP_MUL_OVERFLOWS;
}

static bool is_power_of_two(uint64_t value) {
    return __builtin_popcountll(value) == 1;
}

static Term shift_right(Terms *terms, Term a, uint64_t count, bool is_signed) {
    unsigned width = term_node(terms, a)->width;
    if (count >= width && !is_signed)
        return term_constant(terms, width, 0);
    unsigned low_bit = count < width ? (unsigned)count : width - 1;
    return term_extend(terms, term_extract(terms, a, low_bit, width - low_bit), width, is_signed);
}

/* A counter that wraps, as in `i = (i + 1) % 7`, gets one offset, so that it comes back to the same
 * term. Returns 0 if `a` is no such step, or if a sum could overflow. */
static Term remainder_of_step(Terms *terms, Term a, uint64_t divisor) {
    uint64_t step, offset, inner_divisor;
    TermNode wrapped = term_copy(terms, term_peel_offset(terms, a, &step));
    if (!node_has_constant(terms, &wrapped, OP_UREM, &inner_divisor) || inner_divisor != divisor)
        return 0;
    Term base = term_peel_offset(terms, wrapped.a, &offset);
    uint64_t half = width_mask(wrapped.width) / 2;
    if (!offset || (term_node(terms, base)->most | offset | step | divisor) > half)
        return 0;
    Term sum = term_with_constant(terms, OP_ADD, base, (offset + step) % divisor);
    return term_with_constant(terms, OP_UREM, sum, divisor);
}

static Term divide_by_constant(Terms *terms, Operator op, Term a, uint64_t divisor) {
    TermNode x = term_copy(terms, a);
    if (op == OP_SDIV || op == OP_SREM) {
        int64_t signed_divisor = as_signed(divisor, x.width);
        if (signed_divisor == 1 || (signed_divisor > 0 && x.signed_least >= 0))
            return term_with_constant(terms, op == OP_SDIV ? OP_UDIV : OP_UREM, a, divisor);
        return 0;
    }
    if (op == OP_UREM && x.most < divisor)
        return a;
    if (!is_power_of_two(divisor))
        return op == OP_UREM && divisor ? remainder_of_step(terms, a, divisor) : 0;
    return op == OP_UDIV ? shift_right(terms, a, (uint64_t)__builtin_ctzll(divisor), false)
                         : term_with_constant(terms, OP_AND, a, divisor - 1);
}

static Term apply_constant(Terms *terms, Operator op, Term a, uint64_t constant) {
    TermNode x = term_copy(terms, a);
    uint64_t inner;
    if (is_commutative(op) && node_has_constant(terms, &x, op, &inner))
        return term_with_constant(terms, op, x.a, operator_apply(op, x.width, inner, constant));
    switch (op) {
    case OP_SUB:
        return term_with_constant(terms, OP_ADD, a, 0 - constant);
    case OP_MUL:
        return constant == 1 ? a : 0;
    case OP_AND:
        if (constant == 0 || (constant & (constant + 1)))
            return simplify_zero_bytes(terms, a, constant);
        return term_extend(terms,
                           term_extract(terms, a, 0, (unsigned)__builtin_popcountll(constant)),
                           x.width, false);
    case OP_XOR:
        if (x.width == 1 && constant)
            return term_not(terms, a);
        return constant == 0 ? a : 0;
    case OP_SHL:
        if (constant >= x.width)
            return term_constant(terms, x.width, 0);
        return constant == 0 ? a : 0;
    case OP_ADD:
    case OP_OR:
        return constant == 0 ? a : 0;
    case OP_LSHR:
    case OP_ASHR:
        return shift_right(terms, a, constant, op == OP_ASHR);
    default:
        return divide_by_constant(terms, op, a, constant);
    }
}

/* `(start + n) + (length - n)`, as after a cut from the front of a range, is the end as it was. */
static Term restore_end(Terms *terms, const TermNode *sum, const TermNode *difference) {
    if (!node_is(sum, OP_ADD) || !node_is(difference, OP_SUB) ||
        (sum->a != difference->b && sum->b != difference->b))
        return 0;
    return term_binary(terms, OP_ADD, sum->a == difference->b ? sum->b : sum->a, difference->a);
}

static Term simplify_sum(Terms *terms, Operator op, Term a, Term b) {
    uint64_t a_offset, b_offset;
    Term a_base = term_peel_offset(terms, a, &a_offset);
    Term b_base = term_peel_offset(terms, b, &b_offset);
    if (a_offset || b_offset)
        return term_with_constant(terms, OP_ADD, term_binary(terms, op, a_base, b_base),
                                  op == OP_ADD ? a_offset + b_offset : a_offset - b_offset);
    TermNode x = term_copy(terms, a), y = term_copy(terms, b);
    if (op == OP_ADD) {
        if (node_is(&x, OP_SUB) && x.b == b)
            return x.a;
        if (node_is(&y, OP_SUB) && y.b == a)
            return y.a;
        return node_is(&x, OP_SUB) ? restore_end(terms, &y, &x) : restore_end(terms, &x, &y);
    }
    if (a == b)
        return term_constant(terms, x.width, 0);
    if (node_is(&x, OP_ADD) && (x.a == b || x.b == b))
        return x.a == b ? x.b : x.a;
    return 0;
}

/* `low | high << n`, as a number is put together from its bytes, is the two side by side. */
static Term join_shifted(Terms *terms, Term low, Term shifted) {
    const TermNode *x = term_node(terms, low), *y = term_node(terms, shifted);
    uint64_t count;
    if (!node_has_constant(terms, y, OP_SHL, &count) || x->most >> count || node_is_constant(x) ||
        x->mixing || y->mixing)
        return 0;
    Term high = term_extract(terms, y->a, 0, x->width - (unsigned)count);
    return term_concat(terms, high, term_extract(terms, low, 0, (unsigned)count));
}

static Term simplify_bitwise(Terms *terms, Operator op, Term a, Term b) {
    TermNode x = term_copy(terms, a), y = term_copy(terms, b);
    if (a == b)
        return op == OP_XOR ? term_constant(terms, x.width, 0) : a;
    if ((x.kind == TERM_NOT && x.a == b) || (y.kind == TERM_NOT && y.a == a))
        return term_constant(terms, 1, op != OP_AND);
    Term joined = op == OP_OR                ? join_shifted(terms, a, b)
                  : op == OP_XOR && x.mixing ? undo_xor_shifts(terms, a, b)
                                             : 0;
    if (op == OP_OR && !joined)
        joined = join_shifted(terms, b, a);
    if (joined || x.width == 1 || x.most > 1 || y.most > 1)
        return joined;
    Term a_bit = term_extract(terms, a, 0, 1), b_bit = term_extract(terms, b, 0, 1);
    return term_extend(terms, term_binary(terms, op, a_bit, b_bit), x.width, false);
}

/* `i * size / size`, as an offset is turned back into an index, where the product cannot wrap. */
static Term undo_product(Terms *terms, Operator op, const TermNode *x, Term divisor) {
    uint64_t most;
    if (!node_is(x, OP_MUL) || (x->a != divisor && x->b != divisor) ||
        __builtin_mul_overflow(term_node(terms, x->a)->most, term_node(terms, x->b)->most, &most) ||
        most > width_mask(x->width))
        return 0;
    if (op == OP_UREM)
        return term_constant(terms, x->width, 0);
    return term_ite(terms, term_with_constant(terms, OP_EQ, divisor, 0),
                    term_constant(terms, x->width, UINT64_MAX), x->a == divisor ? x->b : x->a);
}

Term simplify_binary(Terms *terms, Operator op, Term a, Term b) {
    TermNode x = term_copy(terms, a), y = term_copy(terms, b);
    bool a_is_constant = node_is_constant(&x), b_is_constant = node_is_constant(&y);
    if (a_is_constant && b_is_constant)
        return term_constant(terms, operator_is_test(op) ? 1 : x.width,
                             operator_apply(op, x.width, x.least, y.least));
    if (operator_counts_bits(op))
        return simplify_count(terms, op, a);
    if (is_commutative(op) && !b_is_constant && (a_is_constant || a > b))
        return simplify_binary(terms, op, b, a);
    if (a_is_constant)
        a = term_constant(terms, x.width, x.least);
    if (b_is_constant)
        b = term_constant(terms, y.width, y.least);
    if (operator_is_test(op))
        return simplify_test(terms, op, a, b);

    Term simpler = 0;
    if (op == OP_AND || op == OP_OR || op == OP_XOR)
        simpler = simplify_bitwise(terms, op, a, b);
    else if (op == OP_UDIV || op == OP_UREM)
        simpler = undo_product(terms, op, &x, b);
    else if ((op == OP_SDIV || op == OP_SREM) && x.signed_least >= 0 && y.signed_least >= 0 &&
             !b_is_constant)
        simpler = term_binary(terms, op == OP_SDIV ? OP_UDIV : OP_UREM, a, b);
    if (!simpler && b_is_constant)
        simpler = apply_constant(terms, op, a, y.least);
    else if (op == OP_ADD || op == OP_SUB)
        simpler = simplify_sum(terms, op, a, b);
    return simpler ? simpler : term_plain_binary(terms, op, a, b);
}
