/* Rules for the operators that give one bit. A rule returns 0 where it does not apply.
 * They aim at one spelling for each condition, with the bare variable on the left. */
#include "machine/terms/internal.h"

static Term equals(Terms *terms, Term a, uint64_t constant) {
    return term_with_constant(terms, OP_EQ, a, constant);
}

static bool extended_alike(const Terms *terms, const TermNode *x, const TermNode *y) {
    return node_is_extension(x) && x->kind == y->kind &&
           term_node(terms, x->a)->width == term_node(terms, y->a)->width;
}

/* `(a & mask) == constant`, where the mask is one run of bits. */
static Term field_equals(Terms *terms, Term a, uint64_t mask, uint64_t constant) {
    if (constant & ~mask)
        return term_constant(terms, 1, 0);
    unsigned low_bit = (unsigned)__builtin_ctzll(mask);
    uint64_t run = mask >> low_bit;
    if (run & (run + 1))
        return 0;
    Term field = term_extract(terms, a, low_bit, (unsigned)__builtin_popcountll(run));
    return equals(terms, field, constant >> low_bit);
}

/* Undoes the outermost operation of x on the constant, which lies within x's bounds. */
static Term invert_equality(Terms *terms, const TermNode *x, uint64_t constant) {
    uint64_t operand;
    if (node_is_extension(x))
        return equals(terms, x->a, constant);
    if (x->kind == TERM_EXTRACT && x->value == 0 &&
        term_node(terms, x->a)->most <= width_mask(x->width))
        return equals(terms, x->a, constant);
    if (node_is(x, OP_COUNT_ONES) && constant == 0)
        return equals(terms, x->a, 0);
    if (node_has_constant(terms, x, OP_ADD, &operand))
        return equals(terms, x->a, constant - operand);
    if (node_has_constant(terms, x, OP_XOR, &operand))
        return equals(terms, x->a, constant ^ operand);
    if (node_has_constant(terms, x, OP_AND, &operand))
        return field_equals(terms, x->a, operand, constant);
    if (node_is(x, OP_SUB) && node_is_constant(term_node(terms, x->a)))
        return equals(terms, x->b, term_node(terms, x->a)->least - constant);
    if ((node_is(x, OP_SUB) || node_is(x, OP_XOR)) && constant == 0)
        return term_binary(terms, OP_EQ, x->a, x->b);
    if (x->kind == TERM_CONCAT) {
        Term high = equals(terms, x->a, constant >> term_node(terms, x->b)->width);
        return term_binary(terms, OP_AND, high, equals(terms, x->b, constant));
    }
    return 0;
}

/* A sum of small numbers that cannot wrap, such as a count of errors. Each part has a smaller bound
 * than the whole, which limits the recursion. */
static bool is_tally(const Terms *terms, const TermNode *x) {
    enum { MOST = 1024 };
    if (!node_is(x, OP_ADD) || x->most > MOST)
        return false;
    uint64_t a = term_node(terms, x->a)->most, b = term_node(terms, x->b)->most;
    return a < x->most && b < x->most && a + b == x->most;
}

static Term equals_constant(Terms *terms, Term a, uint64_t constant) {
    TermNode x = term_copy(terms, a);
    int64_t signed_constant = as_signed(constant, x.width);
    if (constant < x.least || constant > x.most || signed_constant < x.signed_least ||
        signed_constant > x.signed_most)
        return term_constant(terms, 1, 0);
    if (x.width == 1)
        return constant ? a : term_not(terms, a);
    /* Whatever its size, so that a long `ok &= ...` is still seen as a conjunction. */
    if (x.kind == TERM_ZEXT && term_node(terms, x.a)->width == 1)
        return equals(terms, x.a, constant);
    if (x.most - x.least == 1 && constant == x.most)
        return term_not(terms, equals(terms, a, x.least));
    if (constant == 0 && is_tally(terms, &x)) {
        Term first = equals(terms, x.a, 0);
        return term_binary(terms, OP_AND, first, equals(terms, x.b, 0));
    }
    /* The size limit bounds the recursion. A hash stays whole, for the solver to recognize. */
    return x.size < UINT8_MAX && !x.is_hash ? invert_equality(terms, &x, constant) : 0;
}

/* `a * b / a == b` is one way to test that a product does not wrap. Returns 0 if it is not that. */
static Term product_survives(Terms *terms, const TermNode *quotient, Term b) {
    TermNode product = term_copy(terms, quotient->a);
    Term a = quotient->b;
    if (!node_is(quotient, OP_UDIV) || !node_is(&product, OP_MUL) ||
        !((product.a == a && product.b == b) || (product.a == b && product.b == a)))
        return 0;
    Term most = term_constant(terms, product.width, UINT64_MAX);
    Term wraps = term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, a), b);
    return term_ite(terms, equals(terms, a, 0), term_binary(terms, OP_EQ, b, most),
                    term_not(terms, wraps));
}

/* `MAX / a < b` is another. It says the same with a and b swapped, or with 1 in place of an `a` of
 * 0, so all those get one spelling. Returns 0 if it has that, or is no such test. */
static Term product_wraps(Terms *terms, const TermNode *quotient, Term b) {
    if (!node_is(quotient, OP_UDIV) ||
        term_node(terms, quotient->a)->least != width_mask(quotient->width))
        return 0;
    Term most = quotient->a, a = quotient->b;
    TermNode divisor = term_copy(terms, a);
    if (node_is(&divisor, OP_OR) &&
        divisor.b == term_extend(terms, equals(terms, divisor.a, 0), divisor.width, false))
        a = divisor.a;
    else if (a > b)
        return term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, b), a);
    return a == quotient->b ? 0
                            : term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, a), b);
}

static Term simplify_equality(Terms *terms, Term a, Term b) {
    TermNode x = term_copy(terms, a), y = term_copy(terms, b);
    if (node_is_constant(&y))
        return equals_constant(terms, a, y.least);
    uint64_t a_offset, b_offset;
    Term a_base = term_peel_offset(terms, a, &a_offset);
    Term b_base = term_peel_offset(terms, b, &b_offset);
    if (a_base == b_base)
        return term_constant(terms, 1, a_offset == b_offset);
    Term rest = cancel_addends(terms, a, b);
    if (!rest)
        rest = product_survives(terms, a > b ? &x : &y, a > b ? b : a);
    if (rest)
        return rest;
    if (a_offset && b_offset)
        return term_binary(terms, OP_EQ, a_base,
                           term_with_constant(terms, OP_ADD, b_base, b_offset - a_offset));
    return extended_alike(terms, &x, &y) ? term_binary(terms, OP_EQ, x.a, y.a) : 0;
}

/* The n of which `a - b` is the absolute value, written as `(n ^ sign) - sign`; or 0. */
static Term absolute_of(Terms *terms, Term a, Term b) {
    TermNode flipped = term_copy(terms, a);
    if (!node_is(&flipped, OP_XOR) || (flipped.a != b && flipped.b != b))
        return 0;
    Term n = flipped.a == b ? flipped.b : flipped.a;
    return b == term_with_constant(terms, OP_ASHR, n, flipped.width - 1U) ? n : 0;
}

static Term below_constant(Terms *terms, Operator op, Term a, uint64_t constant) {
    TermNode x = term_copy(terms, a);
    bool is_signed = op == OP_SLT;
    __int128 limit = is_signed ? (__int128)as_signed(constant, x.width) : constant;
    __int128 least = is_signed ? (__int128)x.signed_least : x.least;
    __int128 most = is_signed ? (__int128)x.signed_most : x.most;
    if (limit <= least || limit > most)
        return term_constant(terms, 1, limit > most);
    if (limit == least + 1)
        return equals(terms, a, constant - 1);
    if (limit == most)
        return term_not(terms, equals(terms, a, constant));
    if (x.kind == (is_signed ? TERM_SEXT : TERM_ZEXT))
        return term_with_constant(terms, op, x.a, constant);
    Term n = is_signed && limit > 0 && node_is(&x, OP_SUB) ? absolute_of(terms, x.a, x.b) : 0;
    if (!n)
        return 0;
    /* The least number is its own absolute value, and 1 less than it is the greatest. */
    Term is_too_low =
        term_with_constant(terms, op, term_with_constant(terms, OP_SUB, n, 1), 0 - constant);
    return term_binary(terms, OP_AND, term_with_constant(terms, op, n, constant),
                       term_not(terms, is_too_low));
}

static Term simplify_order(Terms *terms, Operator op, Term a, Term b) {
    TermNode x = term_copy(terms, a), y = term_copy(terms, b);
    if (a == b)
        return term_constant(terms, 1, 0);
    if (op == OP_SLT && x.signed_least >= 0 && y.signed_least >= 0)
        return term_binary(terms, OP_ULT, a, b);
    if (node_is_constant(&y))
        return below_constant(terms, op, a, y.least);
    if (node_is_constant(&x)) {
        if (x.least == width_mask(x.width) >> (op == OP_SLT))
            return term_constant(terms, 1, 0);
        return term_not(terms, term_with_constant(terms, op, b, x.least + 1));
    }
    if (extended_alike(terms, &x, &y))
        return term_binary(terms, op, x.a, y.a);
    return op == OP_ULT ? product_wraps(terms, &x, b) : 0;
}

/* Adding or subtracting a constant overflows on one side of a threshold. */
static Term simplify_overflow(Terms *terms, Operator op, Term a, Term b) {
    TermNode y = term_copy(terms, b);
    Term n = op == OP_SUB_OVERFLOWS ? absolute_of(terms, a, b) : 0;
    if (n)
        return equals(terms, n, (uint64_t)1 << (y.width - 1));
    if (op == OP_MUL_OVERFLOWS || !node_is_constant(&y))
        return 0;
    __int128 added = op == OP_ADD_OVERFLOWS ? y.signed_least : -(__int128)y.signed_least;
    uint64_t smallest = (uint64_t)1 << (y.width - 1);
    Term is_below = term_with_constant(terms, OP_SLT, a, smallest - (uint64_t)added);
    return added > 0 ? term_not(terms, is_below) : is_below;
}

/* A comparison of `c ? 1 : -1` with a constant is a statement about c. */
static Term test_arms(Terms *terms, Operator op, Term a, Term b) {
    TermNode x = term_copy(terms, a);
    if (x.kind != TERM_ITE || x.size == UINT8_MAX || !node_is_constant(term_node(terms, b)) ||
        !(node_is_constant(term_node(terms, x.b)) || node_is_constant(term_node(terms, x.c))))
        return 0;
    Term then = term_binary(terms, op, x.b, b);
    return term_ite(terms, x.a, then, term_binary(terms, op, x.c, b));
}

Term simplify_test(Terms *terms, Operator op, Term a, Term b) {
    Term simpler = simplify_three_way(terms, op, a, b);
    if (!simpler)
        simpler = test_arms(terms, op, a, b);
    if (!simpler)
        simpler = op == OP_EQ                    ? simplify_equality(terms, a, b)
                  : op == OP_ULT || op == OP_SLT ? simplify_order(terms, op, a, b)
                                                 : simplify_overflow(terms, op, a, b);
    return simpler ? simpler : term_plain_binary(terms, op, a, b);
}
