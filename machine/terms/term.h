/* Symbolic values: hash-consed bit-vector terms, so equal terms have equal numbers.
 * A condition is a term one bit wide. The constructors fold constants and simplify, using the
 * variables' domains; a term's operands always have smaller numbers than the term.
 * Masks of low bits and right shifts by a constant become extensions of a TERM_EXTRACT. */
#pragma once

#include "machine/program/operator.h"
#include "support/stack.h"

typedef uint32_t Term; /* 0 is no term. */
typedef STACK(Term) TermList;
typedef STACK(uint64_t) ValueList;

typedef enum {
    TERM_CONSTANT, /* `value` */
    TERM_VARIABLE, /* `value` numbers the variable, from 0 */
    TERM_BINARY,   /* a `op` b; a constant operand of a commutative operator is b */
    TERM_NOT,      /* of the condition a, which is never itself a negation */
    TERM_ZEXT,
    TERM_SEXT,
    TERM_EXTRACT, /* `width` bits of a, from bit `value` */
    TERM_CONCAT,  /* a above b */
    TERM_ITE,     /* a ? b : c */
    /* a, of which the bits in `value` were never written. Only the machine makes these. They are
     * never an operand and never reach a solver. */
    TERM_PARTLY_SET,
} TermKind;

/* What a term is made of. */
typedef enum {
    TRAIT_CARRIES_INPUT =
        1, /* Bits of a variable reach its value, other than through a condition. */
    TRAIT_HOLDS_ADDRESS = 2, /* Likewise, a constant that is an address. */
    TRAIT_HASHES = 4,        /* Some part of it is a hash. */
    TRAIT_MASKS = 8, /* Some part of it masks bits, as tricks on bits do and hashes seldom. */
    TRAIT_RELATES_PIECES =
        16,                /* Some part of it compares lower bits of a variable with a variable. */
    TRAIT_HAS_FIELDS = 32, /* Some part of it is inner bits of a variable. */
    TRAIT_SHIFTS = 64,     /* Some part of it shifts by an amount that is no constant. */
    TRAIT_MANY_VALUES = 128, /* Some variable in it has more than a handful of values. */
    TRAIT_TWIDDLES =
        256, /* Some part of it counts bits, shifts by a variable, or is &, | or ^ of words. */
    TRAIT_PRODUCTS = 512, /* Some part of it multiplies or divides, other than by shifting. */
} TermTrait;

typedef struct {
    uint8_t kind, op, width;
    uint8_t size; /* Its nodes, counted as a tree, up to UINT8_MAX. */
    Term a, b, c;
    uint64_t value;
    uint64_t least, most; /* Unsigned bounds that hold for all values of the variables. */
    int64_t signed_least, signed_most;
    uint16_t traits;
    uint8_t mixing;     /* Rounds that scramble its bits, up to 2. */
    bool is_hash;       /* It is the result of such a round, and not the first. */
    Term only_variable; /* Its variable, if it has just one. */
} TermNode;

/* low, low + step, ... high, as unsigned numbers; step is at least 1 and divides high - low. */
typedef struct {
    uint64_t low, high, step;
} Range;

typedef struct {
    Term term;
    Range *ranges; /* Its domain: ascending, not overlapping, never empty. */
    size_t range_count;
} TermVariable;

typedef struct {
    STACK(TermNode) nodes;
    STACK(TermVariable) variables;
    struct TermTables *tables;
} Terms;

Terms *terms_new(void);
void terms_free(Terms *terms);

/* Valid for as long as the terms are. */
static inline const TermNode *term_node(const Terms *terms, Term term) {
    return &terms->nodes.items[term];
}

static inline bool term_list_has(const TermList *list, Term term) {
    FOR_EACH (item, *list)
        if (*item == term)
            return true;
    return false;
}

/* By number, for qsort and bsearch. */
static inline int terms_compare(const void *left, const void *right) {
    Term a = *(const Term *)left, b = *(const Term *)right;
    return (a > b) - (a < b);
}

/* The value of a node that is no variable, given those of its operands. */
static inline __attribute__((always_inline)) uint64_t
term_apply(const Terms *terms, const TermNode *node, uint64_t a, uint64_t b, uint64_t c) {
    switch (node->kind) {
    case TERM_CONSTANT:
        return node->value;
    case TERM_BINARY:
        return operator_apply(node->op, term_node(terms, node->a)->width, a, b);
    case TERM_NOT:
        return !a;
    case TERM_SEXT:
        return (uint64_t)as_signed(a, term_node(terms, node->a)->width) & width_mask(node->width);
    case TERM_EXTRACT:
        return a >> node->value & width_mask(node->width);
    case TERM_CONCAT:
        return a << term_node(terms, node->b)->width | b;
    case TERM_ITE:
        return a ? b : c;
    default:
        return a;
    }
}

Term term_constant(Terms *terms, unsigned width, uint64_t value);

/* A new variable. With no ranges it is free over its width. */
Term term_variable(Terms *terms, unsigned width, const Range *ranges, size_t range_count);

/* Another one, with the same width and domain. */
Term term_variable_like(Terms *terms, Term variable);

Term term_binary(Terms *terms, Operator op, Term a, Term b);
Term term_not(Terms *terms, Term condition);
Term term_extend(Terms *terms, Term a, unsigned width, bool is_signed);
Term term_extract(Terms *terms, Term a, unsigned low_bit, unsigned width);
Term term_concat(Terms *terms, Term high, Term low);
Term term_ite(Terms *terms, Term condition, Term then, Term otherwise);

/* `a == b`, without the last rounds of a hash that can be undone. `b` may be a constant. */
Term term_equate_keys(Terms *terms, Term a, Term b);

/* Appends a condition as its conjuncts, leaving out those that are plainly true. */
void add_conjuncts(Terms *terms, TermList *conditions, Term condition);

/* A count of leading or trailing zeros, written as choices among constants. */
Term term_as_choices(Terms *terms, Term count);

/* `a` itself if unset_bits is 0. */
Term term_partly_set(Terms *terms, Term a, uint64_t unset_bits);

/* Rebuilds `term` with each variable, given as its term, replaced by one of the same width.
 * Like term_evaluate, it takes time linear in the DAG and copes with any depth. Both may ask
 * about one variable several times, and their callbacks may make and walk terms. */
Term term_substitute(Terms *terms, Term term, Term (*replace)(void *context, Term variable),
                     void *context);

/* The same, but `replace` is asked about every part, and gives back those that are to stay. */
Term term_rewrite(Terms *terms, Term term, Term (*replace)(void *context, Term part),
                  void *context);

uint64_t term_evaluate(Terms *terms, Term term, uint64_t (*value)(void *context, Term variable),
                       void *context);

/* Rebuilds `term` with each outermost part replaced for which `replace` gives a term and not 0. */
Term term_replace(Terms *terms, Term term, Term (*replace)(void *context, Term part),
                  void *context);

/* The TERM_EXTRACT of a variable that the term is, but for extensions; or 0. */
Term term_piece(const Terms *terms, Term term);

/* Whether the node itself is such a part as those traits speak of. */
bool term_relates_pieces(const Terms *terms, const TermNode *node);
bool term_is_field(const Terms *terms, const TermNode *node);
bool term_shifts_by_variable(const Terms *terms, const TermNode *node);

static inline bool term_counts_zeros(const TermNode *node) {
    return node->kind == TERM_BINARY &&
           (node->op == OP_LEADING_ZEROS || node->op == OP_TRAILING_ZEROS);
}

/* Whether it multiplies or divides, other than by shifting. */
bool term_is_product(const Terms *terms, const TermNode *node);

/* Calls `visit` once for each variable in `term`. */
void term_visit_variables(Terms *terms, Term term, void (*visit)(void *context, Term variable),
                          void *context);

/* Likewise for each constant. */
void term_visit_constants(Terms *terms, Term term, void (*visit)(void *context, Term constant),
                          void *context);

/* Of a variable's domain: its number of values less 1; whether it has a value; whether `other` is a
 * variable with the same; and the condition that a term of its width lies in it. */
uint64_t term_domain_span(const Terms *terms, Term variable);
bool term_domain_has(const Terms *terms, Term variable, uint64_t value);
bool term_domains_equal(const Terms *terms, Term variable, Term other);
Term term_in_domain(Terms *terms, Term value, Term variable);

typedef struct {
    char *name; /* A malloc block. */
    bool is_signed;
} VariableLabel;

/* The term as a C expression. Long operands are declared first, as in `({ int t1 = ...; t1 * t1;
 * })`, and `...` stands for all but the last few of very many. */
char *term_format(Terms *terms, Term term, VariableLabel (*label)(void *context, Term variable),
                  void *context);

/* The term's variable, if it has just one and that has at most 8 bits, or else 0. */
Term term_only_byte(const Terms *terms, Term term);
