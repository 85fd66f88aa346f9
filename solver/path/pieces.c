/* `(int)p < (int)q`, or memcmp on two numbers, compares pieces of variables. To the store those are
 * remainders, which it cannot order. So such a variable is cut where the pieces end, and replaced
 * by new variables side by side: p becomes high:low, and (int)p just low. A variable is cut only
 * below the bits on which its domain depends, so its values and the tuples of pieces match one to
 * one.
 *
 * A word of flags is cut too, once its bits have been too much for the store. */
#include "solver/path/pieces.h"

typedef struct {
    Term rewritten;
    bool has_cuts_made;
} TermEntry;

typedef struct {
    uint64_t places; /* Bit i is set if a piece starts at bit i, which is not 0. */
    Term whole;      /* The pieces side by side, or 0 until that is needed. */
} Cuts;

struct Pieces {
    Terms *terms;
    STACK(TermEntry) by_term;
    STACK(Cuts) by_variable;
    bool has_cut, cuts_fields;
};

Pieces *pieces_new(Terms *terms) {
    Pieces *pieces = xcalloc(1, sizeof *pieces);
    pieces->terms = terms;
    return pieces;
}

void pieces_free(Pieces *pieces) {
    if (!pieces)
        return;
    STACK_FREE(pieces->by_term);
    STACK_FREE(pieces->by_variable);
    free(pieces);
}

static TermEntry *entry_of(Pieces *pieces, Term term) {
    while (pieces->by_term.count <= term)
        PUSH(pieces->by_term, (TermEntry){0});
    return &pieces->by_term.items[term];
}

static Cuts *cuts_of(Pieces *pieces, Term variable) {
    size_t number = term_node(pieces->terms, variable)->value;
    while (pieces->by_variable.count <= number)
        PUSH(pieces->by_variable, (Cuts){0});
    return &pieces->by_variable.items[number];
}

/* How many low bits may be anything, whatever the others are. */
static unsigned free_bits(const Terms *terms, const TermNode *node) {
    const TermVariable *domain = &terms->variables.items[node->value];
    uint64_t ends = 1ULL << (node->width - 1);
    for (const Range *range = domain->ranges; range < domain->ranges + domain->range_count; range++)
        ends |= range->low | (range->high + 1) | (range->step > 1);
    return (unsigned)__builtin_ctzll(ends);
}

static void cut(Pieces *pieces, Term variable, uint64_t places) {
    Cuts *cuts = cuts_of(pieces, variable);
    places &= width_mask(free_bits(pieces->terms, term_node(pieces->terms, variable)) + 1) & ~1ULL &
              ~cuts->places;
    if (!places)
        return;
    *cuts = (Cuts){cuts->places | places, 0};
    pieces->has_cut = true;
}

static void cut_out(Pieces *pieces, Term operand) {
    const TermNode *piece = term_node(pieces->terms, term_piece(pieces->terms, operand));
    if (piece->kind == TERM_EXTRACT)
        cut(pieces, piece->a, 1ULL << piece->value | 2ULL << (piece->value + piece->width - 1));
}

static bool is_variable(const Pieces *pieces, Term term) {
    return term_node(pieces->terms, term)->kind == TERM_VARIABLE;
}

static bool is_comparison(const TermNode *node) {
    return node->kind == TERM_BINARY && node->op >= OP_EQ && node->op <= OP_SLT;
}

static Term cut_for_part(void *context, Term part) {
    Pieces *pieces = context;
    const TermNode *node = term_node(pieces->terms, part);
    if (term_relates_pieces(pieces->terms, node)) {
        cut_out(pieces, node->a);
        cut_out(pieces, node->b);
    } else if (pieces->cuts_fields && term_is_field(pieces->terms, node)) {
        cut_out(pieces, part);
    } else if (is_comparison(node) && is_variable(pieces, node->a) &&
               is_variable(pieces, node->b)) {
        cut(pieces, node->a, cuts_of(pieces, node->b)->places);
        cut(pieces, node->b, cuts_of(pieces, node->a)->places);
    }
    return 0;
}

static void forget_terms(Pieces *pieces) {
    pieces->by_term.count = 0;
}

bool pieces_cut_fields(Pieces *pieces) {
    if (pieces->cuts_fields)
        return false;
    forget_terms(pieces);
    return pieces->cuts_fields = true;
}

bool pieces_cut_for(Pieces *pieces, Term term) {
    if (entry_of(pieces, term)->has_cuts_made)
        return false;
    pieces->has_cut = false;
    term_replace(pieces->terms, term, cut_for_part, pieces);
    entry_of(pieces, term)->has_cuts_made = true;
    if (pieces->has_cut)
        forget_terms(pieces);
    return pieces->has_cut;
}

static Term top_piece(Terms *terms, const TermNode *node, unsigned start) {
    const TermVariable *domain = &terms->variables.items[node->value];
    size_t count = domain->range_count;
    Range *ranges = xmemdup(domain->ranges, count, sizeof *ranges);
    for (Range *range = ranges; range < ranges + count; range++)
        *range = (Range){range->low >> start, range->high >> start, 1};
    Term piece = term_variable(terms, node->width - start, ranges, count);
    free(ranges);
    return piece;
}

static Term whole_of(Pieces *pieces, Term variable) {
    Terms *terms = pieces->terms;
    Cuts *cuts = cuts_of(pieces, variable);
    if (!cuts->places || cuts->whole)
        return cuts->places ? cuts->whole : variable;
    unsigned width = term_node(terms, variable)->width;
    for (unsigned start = 0, end = 1; end <= width; end++) {
        if (end < width && !(cuts->places >> end & 1))
            continue;
        Term piece = end < width ? term_variable(terms, end - start, NULL, 0)
                                 : top_piece(terms, term_node(terms, variable), start);
        cuts->whole = cuts->whole ? term_concat(terms, piece, cuts->whole) : piece;
        start = end;
    }
    return cuts->whole;
}

/* Compares piece by piece, the highest first. */
static Term compare(Terms *terms, Operator op, Term a, Term b) {
    const TermNode *cut_one = term_node(terms, term_node(terms, a)->kind == TERM_CONCAT ? a : b);
    if (cut_one->kind != TERM_CONCAT)
        return term_binary(terms, op, a, b);
    unsigned seam = term_node(terms, cut_one->b)->width, rest = cut_one->width - seam;
    Term a_high = term_extract(terms, a, seam, rest), b_high = term_extract(terms, b, seam, rest);
    Term a_low = term_extract(terms, a, 0, seam), b_low = term_extract(terms, b, 0, seam);
    Term by_low = compare(terms, op == OP_EQ ? OP_EQ : OP_ULT, a_low, b_low);
    Term on_a_tie = term_binary(terms, OP_AND, compare(terms, OP_EQ, a_high, b_high), by_low);
    return op == OP_EQ ? on_a_tie
                       : term_binary(terms, OP_OR, compare(terms, op, a_high, b_high), on_a_tie);
}

static Term rewrite_part(void *context, Term part) {
    Pieces *pieces = context;
    TermNode node = *term_node(pieces->terms, part);
    if (node.kind == TERM_VARIABLE)
        return whole_of(pieces, part);
    if (!is_comparison(&node) || !is_variable(pieces, node.a))
        return 0;
    Term a = whole_of(pieces, node.a),
         b = is_variable(pieces, node.b) ? whole_of(pieces, node.b) : node.b;
    bool has_pieces = b != node.b || term_node(pieces->terms, b)->kind == TERM_CONSTANT;
    return a != node.a && has_pieces ? compare(pieces->terms, node.op, a, b) : 0;
}

Term pieces_rewrite(Pieces *pieces, Term term) {
    if (!entry_of(pieces, term)->rewritten) {
        Term rewritten = term_replace(pieces->terms, term, rewrite_part, pieces);
        entry_of(pieces, term)->rewritten = rewritten;
    }
    return entry_of(pieces, term)->rewritten;
}

Literal pieces_rewrite_literal(Pieces *pieces, Literal literal) {
    Terms *terms = pieces->terms;
    Term whole = pieces_rewrite(pieces, literal.term);
    unsigned width = term_node(terms, whole)->width;
    if (!is_variable(pieces, literal.term) || whole == literal.term ||
        literal.allowed.span == width_mask(width))
        return (Literal){whole, literal.allowed};
    uint64_t low = literal.allowed.low, high = (low + literal.allowed.span) & width_mask(width);
    if (low == high)
        return (Literal){compare(terms, OP_EQ, whole, term_constant(terms, width, low)), {true, 0}};
    Term is_below = compare(terms, OP_ULT, whole, term_constant(terms, width, low));
    Term is_above = compare(terms, OP_ULT, term_constant(terms, width, high), whole);
    return (Literal){term_binary(terms, low < high ? OP_OR : OP_AND, is_below, is_above),
                     {false, 0}};
}
