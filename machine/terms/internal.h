/* What the files that implement term.h share. */
#pragma once

#include "machine/terms/term.h"

enum { TERM_MEMO_BITS = 14, WALK_MEMO_BITS = 12, SMALL_CONSTANTS = 64 };

static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

/* A recent call of a constructor and its simplified result. */
typedef struct {
    uint32_t how, a, b;
    Term result;
} TermMemo;

typedef struct {
    uint64_t stamp, result;
} TermVisit;

/* What a walk makes of a term, where that follows from what it makes of the variables. */
typedef enum { WALK_OTHER, WALK_EVALUATES, WALK_SUBSTITUTES } WalkKind;

/* A recent walk over a term with one variable: its result there, and for the whole. */
typedef struct {
    Term term;
    WalkKind kind;
    uint64_t of_variable, result;
} WalkMemo;

/* The memory of one walk over a DAG. Walks nest, so the idle ones form a list. */
typedef struct TermWalk {
    STACK(TermVisit) visits; /* By term. */
    STACK(Term) pending;
    uint64_t stamp;
    struct TermWalk *next;
} TermWalk;

struct TermTables {
    Term *slots; /* Open addressing, at most half full. */
    size_t slot_mask;
    TermWalk *idle_walks;
    STACK(TermNode *)
    outgrown; /* Earlier arrays of the nodes, into which callers may still point. */
    Term small_constants[65][SMALL_CONSTANTS]; /* By width and value; 0 until first made. */
    TermMemo memos[1 << TERM_MEMO_BITS];
    WalkMemo walk_memos[1 << WALK_MEMO_BITS];
};

/* The term for a node as it stands, or a constant if its bounds leave it one value. */
Term term_intern(Terms *terms, TermNode node);

/* Fills in the four bounds of a node from those of its operands. */
void term_set_bounds(const Terms *terms, TermNode *node);

/* Fills in the traits of a node from those of its operands. */
void term_set_traits(const Terms *terms, TermNode *node);

/* The constructors' rules, without the memo. */
Term simplify_binary(Terms *terms, Operator op, Term a, Term b);
Term simplify_test(Terms *terms, Operator op, Term a, Term b);
Term simplify_three_way(Terms *terms, Operator op, Term a, Term b); /* 0 if it is none. */
Term cancel_addends(Terms *terms, Term a, Term b); /* `a == b` without what both add, or 0. */
Term undo_xor_shifts(const Terms *terms, Term a, Term b); /* The x that `a ^ b` comes to, or 0. */
Term simplify_zero_bytes(Terms *terms, Term a, uint64_t mask); /* Of `a & mask`, or 0. */
Term simplify_count(Terms *terms, Operator op, Term a);
Term simplify_extend(Terms *terms, Term a, unsigned width, bool is_signed);
Term simplify_extract(Terms *terms, Term a, unsigned low_bit, unsigned width);

static inline TermNode term_copy(const Terms *terms, Term term) {
    return terms->nodes.items[term];
}

static inline bool node_is_constant(const TermNode *node) {
    return node->least == node->most;
}

static inline bool node_is(const TermNode *node, Operator op) {
    return node->kind == TERM_BINARY && node->op == op;
}

static inline bool node_is_extension(const TermNode *node) {
    return node->kind == TERM_ZEXT || node->kind == TERM_SEXT;
}

/* Whether the node is `x op constant`, and that constant. */
static inline bool node_has_constant(const Terms *terms, const TermNode *node, Operator op,
                                     uint64_t *constant) {
    if (!node_is(node, op) || !node_is_constant(term_node(terms, node->b)))
        return false;
    *constant = term_node(terms, node->b)->least;
    return true;
}

/* `a op constant`. */
static inline Term term_with_constant(Terms *terms, Operator op, Term a, uint64_t constant) {
    return term_binary(terms, op, a, term_constant(terms, term_node(terms, a)->width, constant));
}

static inline Term term_plain_binary(Terms *terms, Operator op, Term a, Term b) {
    uint8_t width = operator_is_test(op) ? 1 : term_node(terms, a)->width;
    return term_intern(
        terms, (TermNode){.kind = TERM_BINARY, .op = (uint8_t)op, .width = width, .a = a, .b = b});
}

/* Splits a term into `base + *offset`. */
static inline Term term_peel_offset(const Terms *terms, Term term, uint64_t *offset) {
    const TermNode *node = term_node(terms, term);
    *offset = 0;
    return node_has_constant(terms, node, OP_ADD, offset) ? node->a : term;
}

/* A term like the node, which is no variable, with other operands. */
Term term_with_operands(Terms *terms, const TermNode *node, Term a, Term b, Term c);
