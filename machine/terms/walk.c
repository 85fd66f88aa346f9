/* Walks over a term, operands first. Small terms are walked as trees, by recursion; the others
 * with a table of results and a stack of their own.
 *
 * A large part with one variable, such as the hash of a key, is met again and again. Its value, or
 * its form after a substitution, follows from that of the variable, so recent ones are kept. */
#include "machine/terms/internal.h"

#include <string.h>

enum { SMALL_TERM_SIZE = 32 };

typedef struct {
    Terms *terms;
    void *context;
    union {
        uint64_t (*value)(void *context, Term variable);
        Term (*replace)(void *context, Term variable);
        void (*visit)(void *context, Term variable);
    };
    TermKind visited;
    WalkKind kind;
    bool replaces_parts;
} Walker;

/* The result for a term, given those for its operands. */
typedef uint64_t Combine(const Walker *walker, Term term, uint64_t a, uint64_t b, uint64_t c);

static TermWalk *begin_walk(Terms *terms, Term root) {
    TermWalk *walk = terms->tables->idle_walks;
    if (walk)
        terms->tables->idle_walks = walk->next;
    else
        walk = xcalloc(1, sizeof *walk);
    if (walk->visits.count <= root) {
        STACK_RESERVE(walk->visits, (size_t)root + 1);
        memset(walk->visits.items + walk->visits.count, 0,
               (walk->visits.capacity - walk->visits.count) * sizeof(TermVisit));
        walk->visits.count = walk->visits.capacity;
    }
    walk->visits.items[0].stamp = ++walk->stamp;
    return walk;
}

/* Whether the pending term is a large part with one variable, and no larger one holds it. */
static bool is_worth_keeping(const Walker *walker, const TermWalk *walk, const TermNode *node) {
    size_t depth = walk->pending.count;
    return walker->kind != WALK_OTHER && node->only_variable && node->size > SMALL_TERM_SIZE &&
           (depth == 1 || !term_node(walker->terms, walk->pending.items[depth - 2])->only_variable);
}

static WalkMemo *memo_for(const Walker *walker, Term term, uint64_t of_variable) {
    uint64_t hash = (of_variable * GOLDEN_RATIO + term) * GOLDEN_RATIO;
    return &walker->terms->tables->walk_memos[hash >> (64 - WALK_MEMO_BITS)];
}

/* What is to be walked in place of an operand: to find variables, one is as good as the whole. */
static inline Term stand_in(const Walker *walker, Term term) {
    Term variable = term_node(walker->terms, term)->only_variable;
    return walker->visited == TERM_VARIABLE && variable ? variable : term;
}

static uint64_t walk_graph(const Walker *walker, Term root, Combine *combine) {
    TermWalk *walk = begin_walk(walker->terms, root);
    TermVisit *visits = walk->visits.items;
    PUSH(walk->pending, root);
    while (walk->pending.count) {
        Term replacement =
            walker->replaces_parts ? walker->replace(walker->context, TOP(walk->pending)) : 0;
        if (replacement) {
            visits[POP(walk->pending)] = (TermVisit){walk->stamp, replacement};
            continue;
        }
        Term term = TOP(walk->pending);
        const TermNode *node = term_node(walker->terms, term);
        const TermVisit *variable = &visits[node->only_variable];
        WalkMemo *memo = NULL;
        if (is_worth_keeping(walker, walk, node)) {
            if (variable->stamp != walk->stamp) {
                PUSH(walk->pending, node->only_variable);
                continue;
            }
            memo = memo_for(walker, term, variable->result);
            if (memo->term == term && memo->kind == walker->kind &&
                memo->of_variable == variable->result) {
                visits[POP(walk->pending)] = (TermVisit){walk->stamp, memo->result};
                continue;
            }
        }
        Term a = node->a, b = node->b, c = node->c;
        if (walker->visited == TERM_VARIABLE) {
            a = stand_in(walker, a);
            b = stand_in(walker, b);
            c = stand_in(walker, c);
        }
        Term unvisited = visits[a].stamp != walk->stamp   ? a
                         : visits[b].stamp != walk->stamp ? b
                         : visits[c].stamp != walk->stamp ? c
                                                          : 0;
        if (unvisited) {
            PUSH(walk->pending, unvisited);
            continue;
        }
        uint64_t result =
            combine(walker, term, visits[a].result, visits[b].result, visits[c].result);
        visits[POP(walk->pending)] = (TermVisit){walk->stamp, result};
        if (memo)
            *memo = (WalkMemo){term, walker->kind, variable->result, result};
    }
    walk->next = walker->terms->tables->idle_walks;
    walker->terms->tables->idle_walks = walk;
    return visits[root].result;
}

static uint64_t walk_tree(const Walker *walker, Term term, Combine *combine) {
    const TermNode *node = term_node(walker->terms, term);
    Term first = node->a, second = node->b, third = node->c;
    uint64_t a = first ? walk_tree(walker, first, combine) : 0;
    uint64_t b = second ? walk_tree(walker, second, combine) : 0;
    uint64_t c = third ? walk_tree(walker, third, combine) : 0;
    return combine(walker, term, a, b, c);
}

static uint64_t walk(const Walker *walker, Term term, Combine *combine) {
    return term_node(walker->terms, term)->size <= SMALL_TERM_SIZE
               ? walk_tree(walker, term, combine)
               : walk_graph(walker, term, combine);
}

static uint64_t evaluate_node(const Walker *walker, Term term, uint64_t a, uint64_t b, uint64_t c) {
    const TermNode *node = term_node(walker->terms, term);
    return node->kind == TERM_VARIABLE
               ? walker->value(walker->context, term) & width_mask(node->width)
               : term_apply(walker->terms, node, a, b, c);
}

uint64_t term_evaluate(Terms *terms, Term term, uint64_t (*value)(void *context, Term variable),
                       void *context) {
    return walk(&(Walker){terms, context, .value = value, .kind = WALK_EVALUATES}, term,
                evaluate_node);
}

Term term_with_operands(Terms *terms, const TermNode *node, Term a, Term b, Term c) {
    switch (node->kind) {
    case TERM_CONSTANT:
        return term_constant(terms, node->width, node->value);
    case TERM_BINARY:
        return term_binary(terms, node->op, a, b);
    case TERM_NOT:
        return term_not(terms, a);
    case TERM_ZEXT:
    case TERM_SEXT:
        return term_extend(terms, a, node->width, node->kind == TERM_SEXT);
    case TERM_EXTRACT:
        return term_extract(terms, a, (unsigned)node->value, node->width);
    case TERM_CONCAT:
        return term_concat(terms, a, b);
    case TERM_ITE:
        return term_ite(terms, a, b, c);
    default:
        return term_partly_set(terms, a, node->value);
    }
}

static uint64_t rebuild_node(const Walker *walker, Term term, uint64_t a, uint64_t b, uint64_t c) {
    const TermNode *node = term_node(walker->terms, term);
    if (node->kind == TERM_VARIABLE && !walker->replaces_parts)
        return walker->replace(walker->context, term);
    if (a == node->a && b == node->b && c == node->c)
        return term;
    return term_with_operands(walker->terms, node, (Term)a, (Term)b, (Term)c);
}

Term term_substitute(Terms *terms, Term term, Term (*replace)(void *context, Term variable),
                     void *context) {
    return (Term)walk(&(Walker){terms, context, .replace = replace, .kind = WALK_SUBSTITUTES}, term,
                      rebuild_node);
}

static uint64_t rewrite_node(const Walker *walker, Term term, uint64_t a, uint64_t b, uint64_t c) {
    Term replaced = walker->replace(walker->context, term);
    return replaced != term
               ? replaced
               : walker->replace(walker->context, (Term)rebuild_node(walker, term, a, b, c));
}

Term term_rewrite(Terms *terms, Term term, Term (*replace)(void *context, Term part),
                  void *context) {
    return (Term)walk(&(Walker){terms, context, .replace = replace}, term, rewrite_node);
}

Term term_replace(Terms *terms, Term term, Term (*replace)(void *context, Term part),
                  void *context) {
    return (Term)walk_graph(&(Walker){terms, context, .replace = replace, .replaces_parts = true},
                            term, rebuild_node);
}

static uint64_t visit_node(const Walker *walker, Term term, uint64_t a, uint64_t b, uint64_t c) {
    (void)a, (void)b, (void)c;
    if (term_node(walker->terms, term)->kind == walker->visited)
        walker->visit(walker->context, term);
    return 0;
}

typedef struct {
    Term items[SMALL_TERM_SIZE];
    size_t count;
} Leaves;

static void list_leaves(const Walker *walker, Term term, Leaves *leaves) {
    term = stand_in(walker, term);
    const TermNode *node = term_node(walker->terms, term);
    if (node->kind == walker->visited) {
        for (size_t i = 0; i < leaves->count; i++)
            if (leaves->items[i] == term)
                return;
        leaves->items[leaves->count++] = term;
    }
    if (node->a)
        list_leaves(walker, node->a, leaves);
    if (node->b)
        list_leaves(walker, node->b, leaves);
    if (node->c)
        list_leaves(walker, node->c, leaves);
}

static void visit_leaves(const Walker *walker, Term term) {
    term = stand_in(walker, term);
    if (term_node(walker->terms, term)->size > SMALL_TERM_SIZE) {
        walk_graph(walker, term, visit_node);
        return;
    }
    Leaves leaves;
    leaves.count = 0;
    list_leaves(walker, term, &leaves);
    for (size_t i = 0; i < leaves.count; i++)
        walker->visit(walker->context, leaves.items[i]);
}

void term_visit_variables(Terms *terms, Term term, void (*visit)(void *context, Term variable),
                          void *context) {
    visit_leaves(&(Walker){terms, context, .visit = visit, .visited = TERM_VARIABLE}, term);
}

void term_visit_constants(Terms *terms, Term term, void (*visit)(void *context, Term constant),
                          void *context) {
    visit_leaves(&(Walker){terms, context, .visit = visit, .visited = TERM_CONSTANT}, term);
}

Term term_only_byte(const Terms *terms, Term term) {
    Term variable = term_node(terms, term)->only_variable;
    return term_node(terms, variable)->width <= 8 ? variable : 0;
}
