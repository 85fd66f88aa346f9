/* The table of terms, and the memo that spares a repeated constructor call its rules. */
#include "machine/terms/internal.h"

#include <assert.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 1024 };
enum { HOW_EXTEND = OPERATOR_COUNT, HOW_EXTRACT, HOW_NOT };

Terms *terms_new(void) {
    Terms *terms = xcalloc(1, sizeof *terms);
    terms->tables = xcalloc(1, sizeof *terms->tables);
    terms->tables->slots = xcalloc(FIRST_SLOT_COUNT, sizeof(Term));
    terms->tables->slot_mask = FIRST_SLOT_COUNT - 1;
    PUSH(terms->nodes, (TermNode){0});
    return terms;
}

void terms_free(Terms *terms) {
    if (!terms)
        return;
    for (TermWalk *walk = terms->tables->idle_walks, *next; walk; walk = next) {
        next = walk->next;
        STACK_FREE(walk->visits);
        STACK_FREE(walk->pending);
        free(walk);
    }
    FOR_EACH (variable, terms->variables)
        free(variable->ranges);
    STACK_FREE(terms->variables);
    STACK_FREE(terms->nodes);
    FOR_EACH (nodes, terms->tables->outgrown)
        free(*nodes);
    STACK_FREE(terms->tables->outgrown);
    free(terms->tables->slots);
    free(terms->tables);
    free(terms);
}

static inline Term *find_slot(const Terms *terms, const TermNode *node) {
    uint64_t hash = (node->value ^ node->value >> 32) * GOLDEN_RATIO;
    hash = (hash + ((uint64_t)node->a << 24) + node->b) * GOLDEN_RATIO;
    hash += ((uint64_t)node->c << 24) + (uint64_t)(node->kind << 16 | node->op << 8 | node->width);
    for (size_t i = hash * GOLDEN_RATIO >> 32;; i++) {
        Term *slot = &terms->tables->slots[i & terms->tables->slot_mask];
        const TermNode *old = term_node(terms, *slot);
        if (!*slot || (old->value == node->value && old->kind == node->kind &&
                       old->op == node->op && old->width == node->width && old->a == node->a &&
                       old->b == node->b && old->c == node->c))
            return slot;
    }
}

/* Only a constant has no variable. */
static Term shared_variable(const Terms *terms, const TermNode *node) {
    const Term operands[] = {node->a, node->b, node->c};
    Term shared = 0;
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        const TermNode *operand = term_node(terms, operands[i]);
        if (!operands[i] || operand->kind == TERM_CONSTANT)
            continue;
        if (!operand->only_variable || (shared && shared != operand->only_variable))
            return 0;
        shared = operand->only_variable;
    }
    return shared;
}

static Term add_node(Terms *terms, TermNode node) {
    struct TermTables *tables = terms->tables;
    unsigned size = 1U + term_node(terms, node.a)->size + term_node(terms, node.b)->size +
                    term_node(terms, node.c)->size;
    node.size = size < UINT8_MAX ? (uint8_t)size : UINT8_MAX;
    term_set_traits(terms, &node);
    if (terms->nodes.count == UINT32_MAX)
        out_of_memory();
    Term term = (Term)terms->nodes.count, first_unplaced = term;
    node.only_variable = node.kind == TERM_VARIABLE ? term : shared_variable(terms, &node);
    if (term == terms->nodes.capacity) {
        PUSH(tables->outgrown, terms->nodes.items);
        terms->nodes.capacity *= 2;
        terms->nodes.items = memcpy(xrealloc(NULL, terms->nodes.capacity, sizeof node),
                                    TOP(tables->outgrown), term * sizeof node);
    }
    PUSH(terms->nodes, node);
    if (2 * terms->nodes.count > tables->slot_mask) {
        free(tables->slots);
        tables->slot_mask = 2 * tables->slot_mask + 1;
        tables->slots = xcalloc(tables->slot_mask + 1, sizeof(Term));
        first_unplaced = 1;
    }
    for (Term each = first_unplaced; each <= term; each++)
        *find_slot(terms, term_node(terms, each)) = each;
    return term;
}

static __attribute__((noinline)) Term intern_constant(Terms *terms, unsigned width,
                                                      uint64_t value) {
    value &= width_mask(width);
    TermNode node = {.kind = TERM_CONSTANT, .width = (uint8_t)width, .value = value};
    Term term = *find_slot(terms, &node);
    if (term)
        return term;
    node.least = node.most = value;
    node.signed_least = node.signed_most = as_signed(value, width);
    return add_node(terms, node);
}

Term term_constant(Terms *terms, unsigned width, uint64_t value) {
    if (value >= SMALL_CONSTANTS)
        return intern_constant(terms, width, value);
    Term *small = &terms->tables->small_constants[width][value];
    if (!*small)
        *small = intern_constant(terms, width, value);
    return *small;
}

Term term_intern(Terms *terms, TermNode node) {
    assert(term_node(terms, node.a)->kind != TERM_PARTLY_SET &&
           term_node(terms, node.b)->kind != TERM_PARTLY_SET);
    Term term = *find_slot(terms, &node);
    if (term)
        return term;
    term_set_bounds(terms, &node);
    return node_is_constant(&node) ? term_constant(terms, node.width, node.least)
                                   : add_node(terms, node);
}

Term term_variable(Terms *terms, unsigned width, const Range *ranges, size_t range_count) {
    Range whole = {0, width_mask(width), 1};
    if (range_count == 0) {
        ranges = &whole;
        range_count = 1;
    }
    for (size_t i = 0; i < range_count; i++)
        assert(ranges[i].low <= ranges[i].high && ranges[i].high <= width_mask(width) &&
               (ranges[i].high - ranges[i].low) % ranges[i].step == 0 &&
               (i == 0 || ranges[i - 1].high < ranges[i].low));
    TermNode node = {
        .kind = TERM_VARIABLE, .width = (uint8_t)width, .value = terms->variables.count};
    PUSH(terms->variables,
         (TermVariable){(Term)terms->nodes.count, xmemdup(ranges, range_count, sizeof *ranges),
                        range_count});
    term_set_bounds(terms, &node);
    return add_node(terms, node);
}

Term term_partly_set(Terms *terms, Term a, uint64_t unset_bits) {
    if (unset_bits == 0)
        return a;
    return term_intern(terms, (TermNode){.kind = TERM_PARTLY_SET,
                                         .width = term_node(terms, a)->width,
                                         .a = a,
                                         .value = unset_bits});
}

static Term simplify_not(Terms *terms, Term condition) {
    const TermNode *node = term_node(terms, condition);
    if (node->kind == TERM_NOT)
        return node->a;
    return term_intern(terms, (TermNode){.kind = TERM_NOT, .width = 1, .a = condition});
}

static __attribute__((noinline)) Term fill_memo(Terms *terms, TermMemo *memo, uint32_t how, Term a,
                                                uint32_t b) {
    Term result = how == HOW_NOT       ? simplify_not(terms, a)
                  : how == HOW_EXTEND  ? simplify_extend(terms, a, b >> 1, b & 1)
                  : how == HOW_EXTRACT ? simplify_extract(terms, a, b >> 8, b & UINT8_MAX)
                                       : simplify_binary(terms, (Operator)how, a, b);
    *memo = (TermMemo){how, a, b, result};
    return result;
}

static inline Term recall(Terms *terms, uint32_t how, Term a, uint32_t b) {
    uint64_t hash = (((uint64_t)a << 27) + ((uint64_t)b << 5) + how) * GOLDEN_RATIO;
    TermMemo *memo = &terms->tables->memos[hash >> (64 - TERM_MEMO_BITS)];
    if (memo->a == a && memo->b == b && memo->how == how)
        return memo->result;
    return fill_memo(terms, memo, how, a, b);
}

Term term_binary(Terms *terms, Operator op, Term a, Term b) {
    assert(term_node(terms, a)->width == term_node(terms, b)->width);
    return recall(terms, op, a, b);
}

Term term_not(Terms *terms, Term condition) {
    assert(term_node(terms, condition)->width == 1);
    return recall(terms, HOW_NOT, condition, 0);
}

Term term_extend(Terms *terms, Term a, unsigned width, bool is_signed) {
    assert(term_node(terms, a)->width <= width && width <= 64);
    return recall(terms, HOW_EXTEND, a, width << 1 | is_signed);
}

Term term_extract(Terms *terms, Term a, unsigned low_bit, unsigned width) {
    assert(width > 0 && low_bit + width <= term_node(terms, a)->width);
    return recall(terms, HOW_EXTRACT, a, low_bit << 8 | width);
}
