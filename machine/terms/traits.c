/* What a term is made of, worked out once as it is made. Traits only choose among ways that are all
 * right, so they may be rough.
 *
 * A hash is told by its arithmetic: a product with a huge constant, a value xor-ed with a shifted
 * copy of itself, or two milder rounds such as `h * 31 + c`. */
#include "machine/program/address.h"
#include "machine/terms/internal.h"

#include <sys/param.h>

enum {
    MIXED = 2,
    FEW_KEYS = 16, /* So few are tried one by one, where any hash would give far more paths. */
    LEAST_FACTOR = 31,
    LEAST_HUGE_FACTOR = 1 << 24,
    LEAST_MIXED_SPAN = UINT8_MAX,
    LEAST_HASH_WIDTH = 16,
    SEARCH_DEPTH = 3
};

static Term unextended(const Terms *terms, Term term) {
    while (node_is_extension(term_node(terms, term)))
        term = term_node(terms, term)->a;
    return term;
}

Term term_piece(const Terms *terms, Term term) {
    term = unextended(terms, term);
    const TermNode *node = term_node(terms, term);
    return node->kind == TERM_EXTRACT && term_node(terms, node->a)->kind == TERM_VARIABLE ? term
                                                                                          : 0;
}

/* What is left of a term without its casts, shifts and offsets. */
static Term source_of(const Terms *terms, Term term) {
    for (uint64_t constant;; term = term_node(terms, term)->a) {
        const TermNode *node = term_node(terms, term);
        if (!node_is_extension(node) && node->kind != TERM_EXTRACT &&
            !node_has_constant(terms, node, OP_SHL, &constant) &&
            !node_has_constant(terms, node, OP_ADD, &constant))
            return term;
    }
}

static bool has_part(const Terms *terms, Term term, Term source, int depth) {
    term = source_of(terms, term);
    const TermNode *node = term_node(terms, term);
    return term == source || (depth && node->kind == TERM_BINARY &&
                              (has_part(terms, node->a, source, depth - 1) ||
                               has_part(terms, node->b, source, depth - 1)));
}

static bool varies_widely(const TermNode *node) {
    return node->most - node->least >= LEAST_MIXED_SPAN &&
           (uint64_t)node->signed_most - (uint64_t)node->signed_least >= LEAST_MIXED_SPAN;
}

static bool share_source(const Terms *terms, Term a, Term b) {
    return has_part(terms, a, source_of(terms, b), SEARCH_DEPTH) ||
           has_part(terms, b, source_of(terms, a), SEARCH_DEPTH);
}

static bool is_shifted_far(const Terms *terms, const TermNode *node) {
    uint64_t count = 0;
    return node_has_constant(terms, node, OP_SHL, &count) && count >= 3;
}

static bool is_input(const Terms *terms, Term term) {
    return term_piece(terms, term) ||
           term_node(terms, unextended(terms, term))->kind == TERM_VARIABLE;
}

/* As 0x01010101, which copies a byte into each place, or sums the bytes. */
static bool is_repetition(uint64_t factor) {
    unsigned period = factor % 2 && factor > 1 ? (unsigned)__builtin_ctzll(factor - 1) : 0;
    return period >= 8 && factor >> period == (factor & width_mask(bit_length(factor) - period));
}

/* Whether adding an input goes on with the hash, as in `h * 31 + c`. A hash that is finished is a
 * place to start from, as in `mix(key) + distance`. */
static bool awaits_input(const Terms *terms, Term term) {
    const TermNode *node = term_node(terms, unextended(terms, term));
    uint64_t factor;
    if (node->mixing < MIXED)
        return node->mixing;
    if (node_has_constant(terms, node, OP_MUL, &factor))
        return factor < LEAST_HUGE_FACTOR;
    return node_is(node, OP_SHL) || node_is(node, OP_ADD) || node_is(node, OP_SUB);
}

/* The rounds that a node adds to those of its operands. */
static unsigned own_rounds(const Terms *terms, const TermNode *node) {
    const TermNode *a = term_node(terms, node->a), *b = term_node(terms, node->b);
    bool is_mixed = a->mixing || b->mixing;
    if (node->op == OP_MUL && b->kind == TERM_CONSTANT) {
        uint64_t size = b->signed_least < 0 ? 0 - (uint64_t)b->signed_least : b->value;
        if (is_repetition(b->value) &&
            (a->most >> __builtin_ctzll(b->value - 1) == 0 || a->traits & TRAIT_MASKS))
            return 0;
        return size >= LEAST_HUGE_FACTOR && size % 8 ? MIXED : size >= LEAST_FACTOR && size % 2;
    }
    if (a->kind == TERM_CONSTANT || b->kind == TERM_CONSTANT)
        return node->op == OP_XOR && a->mixing == MIXED;
    if (node->op == OP_XOR) {
        bool is_long = node->size == UINT8_MAX;
        return is_mixed || (varies_widely(a) && varies_widely(b) &&
                            (is_long || share_source(terms, node->a, node->b)))
                   ? MIXED
                   : 0;
    }
    uint64_t mask;
    if (node->op == OP_OR &&
        (node_has_constant(terms, a, OP_AND, &mask) || node_has_constant(terms, b, OP_AND, &mask)))
        return 0; /* It stores a bit-field. */
    if (node->op == OP_OR || node->op == OP_MUL)
        return a->mixing == MIXED && b->mixing == MIXED;
    if (node->op != OP_ADD && node->op != OP_SUB)
        return 0;
    /* The sum of two hashes is none: probing at h + i * g must stay linear to come round. */
    if ((awaits_input(terms, node->a) && is_input(terms, node->b)) ||
        (awaits_input(terms, node->b) && is_input(terms, node->a)))
        return 1;
    return (is_shifted_far(terms, a) || is_shifted_far(terms, b)) &&
           share_source(terms, node->a, node->b);
}

static void set_mixing(const Terms *terms, TermNode *node) {
    const TermNode *a = term_node(terms, node->a), *b = term_node(terms, node->b);
    if (node->width < LEAST_HASH_WIDTH || node->kind == TERM_ITE || !varies_widely(node) ||
        !(node->traits & TRAIT_MANY_VALUES))
        return;
    unsigned before = MAX(a->mixing, b->mixing);
    unsigned own = node->kind == TERM_BINARY ? own_rounds(terms, node) : 0;
    if (!before && node->traits & TRAIT_MASKS && node->size < UINT8_MAX)
        own = 0;
    bool divides = node->kind == TERM_BINARY && node->op >= OP_UDIV && node->op <= OP_SREM;
    node->mixing = divides ? 0 : (uint8_t)MIN(before + own, MIXED);
    node->is_hash = own && node->mixing == MIXED;
}

static bool is_lower_piece(const Terms *terms, Term term) {
    const TermNode *piece = term_node(terms, term_piece(terms, term));
    return piece->kind == TERM_EXTRACT &&
           piece->value + piece->width < term_node(terms, piece->a)->width;
}

bool term_relates_pieces(const Terms *terms, const TermNode *node) {
    return node->kind == TERM_BINARY && (operator_is_test(node->op) || node->op == OP_SUB) &&
           is_input(terms, node->a) && is_input(terms, node->b) &&
           source_of(terms, node->a) != source_of(terms, node->b) &&
           (is_lower_piece(terms, node->a) || is_lower_piece(terms, node->b));
}

bool term_is_field(const Terms *terms, const TermNode *node) {
    const TermNode *source = term_node(terms, node->a);
    return node->kind == TERM_EXTRACT && source->kind == TERM_VARIABLE && node->value > 0 &&
           node->value + node->width < source->width;
}

bool term_shifts_by_variable(const Terms *terms, const TermNode *node) {
    return node->kind == TERM_BINARY && node->op >= OP_SHL && node->op <= OP_ASHR &&
           term_node(terms, node->b)->kind != TERM_CONSTANT;
}

bool term_is_product(const Terms *terms, const TermNode *node) {
    const TermNode *b = term_node(terms, node->b);
    return node->kind == TERM_BINARY &&
           ((node->op >= OP_MUL && node->op <= OP_SREM) || node->op == OP_MUL_OVERFLOWS) &&
           (node->op != OP_MUL || b->kind != TERM_CONSTANT ||
            (__builtin_popcountll(b->value) != 1 && !is_repetition(b->value)));
}

void term_set_traits(const Terms *terms, TermNode *node) {
    node->traits = term_node(terms, node->a)->traits | term_node(terms, node->b)->traits |
                   term_node(terms, node->c)->traits;
    if (node->kind == TERM_CONSTANT && is_address(node->value))
        node->traits |= TRAIT_HOLDS_ADDRESS;
    if (node->kind == TERM_VARIABLE)
        node->traits |= TRAIT_CARRIES_INPUT;
    if (node->kind == TERM_VARIABLE && node->most - node->least >= FEW_KEYS)
        node->traits |= TRAIT_MANY_VALUES;
    if (node_is(node, OP_AND))
        node->traits |= TRAIT_MASKS;
    if (node->width == 1 || term_counts_zeros(node))
        node->traits &= (uint16_t) ~(TRAIT_CARRIES_INPUT | TRAIT_HOLDS_ADDRESS | TRAIT_MASKS);
    if (term_is_field(terms, node))
        node->traits |= TRAIT_HAS_FIELDS;
    if (term_shifts_by_variable(terms, node))
        node->traits |= TRAIT_SHIFTS;
    if (node->kind == TERM_BINARY && node->width > 1 && node->op >= OP_AND &&
        (node->op != OP_SHL || node->traits & TRAIT_SHIFTS))
        node->traits |= TRAIT_TWIDDLES;
    if (term_is_product(terms, node))
        node->traits |= TRAIT_PRODUCTS;
    set_mixing(terms, node);
    if (node->is_hash)
        node->traits |= TRAIT_HASHES;
    if (term_relates_pieces(terms, node))
        node->traits |= TRAIT_RELATES_PIECES;
}
