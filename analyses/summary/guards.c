/* A condition is simplified by way of a binary decision diagram. The newest atom is on top, so
 * extending a path condition takes constant time. An operation that outgrows its budget is done
 * again with its operands as atoms, which loses simplicity and never meaning. */
#include "analyses/summary/guards.h"

#include "support/arena.h"
#include "support/tuning.h"

#include <uthash.h>

typedef uint32_t Diagram;

enum {
    NEVER,
    ALWAYS,

    CACHE_SIZE = 1 << 14,
    MAX_FRONTIER = 32,
    MAX_SIZE = 10000
};

typedef enum {
    APPLY_AND = 1,
    APPLY_OR,
    APPLY_NOT,
    APPLY_GIVEN,
    APPLY_CUT_TO_NEVER,
    APPLY_CUT_TO_ALWAYS
} Action;

typedef struct {
    uint32_t level; /* 1 + its atom's index; 0 for the two leaves. */
    Diagram low, high;
} Shape;

typedef struct {
    Shape shape;
    Diagram diagram;
    UT_hash_handle hh;
} Unique;

typedef struct {
    Shape shape;
    Term term;     /* Once it has been written as one. */
    Term spelling; /* A shorter one, as the program put it, or 0. */
} Node;

typedef struct {
    Action action;
    Diagram a, b, result;
} Cached;

struct Guards {
    Terms *terms;
    Arena arena;
    STACK(Node) nodes;
    STACK(Term) atoms;
    STACK(Diagram) by_term; /* NEVER where it is not known. */
    STACK(unsigned) sizes;  /* By term. */
    STACK(Diagram) spelled;
    Unique *unique;
    long steps_left;
    Cached cache[CACHE_SIZE];
};

Guards *guards_new(Terms *terms) {
    Guards *guards = xcalloc(1, sizeof *guards);
    guards->terms = terms;
    PUSH(guards->nodes, (Node){.term = term_constant(terms, 1, 0)});
    PUSH(guards->nodes, (Node){.term = term_constant(terms, 1, 1)});
    return guards;
}

void guards_free(Guards *guards) {
    HASH_CLEAR(hh, guards->unique);
    STACK_FREE(guards->nodes);
    STACK_FREE(guards->atoms);
    STACK_FREE(guards->by_term);
    STACK_FREE(guards->sizes);
    STACK_FREE(guards->spelled);
    arena_free(&guards->arena);
    free(guards);
}

static Diagram make(Guards *guards, Shape shape) {
    if (shape.low == shape.high)
        return shape.low;
    Unique *entry;
    HASH_FIND(hh, guards->unique, &shape, sizeof shape, entry);
    if (!entry) {
        entry = arena_new(&guards->arena, 1, sizeof *entry);
        entry->shape = shape;
        entry->diagram = (Diagram)guards->nodes.count;
        PUSH(guards->nodes, (Node){.shape = shape});
        HASH_ADD(hh, guards->unique, shape, sizeof shape, entry);
    }
    return entry->diagram;
}

static Shape shape_of(const Guards *guards, Diagram diagram) {
    return guards->nodes.items[diagram].shape;
}

static bool is_trivial(Action action, Diagram a, Diagram b, Diagram *result) {
    Diagram absorbing = action == APPLY_OR ? ALWAYS : NEVER;
    switch (action) {
    case APPLY_AND:
    case APPLY_OR:
        *result = a == absorbing || b == !absorbing ? a : b;
        return a <= ALWAYS || b <= ALWAYS || a == b;
    case APPLY_NOT:
        *result = !a;
        return a <= ALWAYS;
    case APPLY_GIVEN:
        *result = a == b && a != NEVER ? ALWAYS : a;
        return a <= ALWAYS || b <= ALWAYS || a == b;
    default:
        *result = a == b ? action == APPLY_CUT_TO_ALWAYS : a;
        return a <= ALWAYS || a == b;
    }
}

static Diagram apply(Guards *guards, Action action, Diagram a, Diagram b);

static Diagram apply_to_halves(Guards *guards, Action action, Diagram a, Diagram b) {
    Shape x = shape_of(guards, a), y = shape_of(guards, b);
    if (action == APPLY_GIVEN && y.level > x.level)
        return apply(guards, action, a, apply(guards, APPLY_OR, y.low, y.high));
    if (x.level < y.level)
        x = (Shape){y.level, a, a};
    if (y.level < x.level)
        y = (Shape){x.level, b, b};
    if (action == APPLY_GIVEN && y.low == NEVER)
        return apply(guards, action, x.high, y.high);
    if (action == APPLY_GIVEN && y.high == NEVER)
        return apply(guards, action, x.low, y.low);
    Diagram low = apply(guards, action, x.low, y.low);
    return make(guards, (Shape){x.level, low, apply(guards, action, x.high, y.high)});
}

/* The result means nothing if the budget runs out. */
static Diagram apply(Guards *guards, Action action, Diagram a, Diagram b) {
    Diagram result;
    if (is_trivial(action, a, b, &result))
        return result;
    Cached *cached = &guards->cache[(a * 40503U + b * 9973U + action) % CACHE_SIZE];
    if (cached->action == action && cached->a == a && cached->b == b)
        return cached->result;
    if (--guards->steps_left < 0)
        return NEVER;
    result = apply_to_halves(guards, action, a, b);
    if (guards->steps_left >= 0)
        *cached = (Cached){action, a, b, result};
    return result;
}

static bool try_apply(Guards *guards, Action action, Diagram a, Diagram b, Diagram *result) {
    guards->steps_left = (int)tuning.summary_guard_steps;
    *result = apply(guards, action, a, b);
    return guards->steps_left >= 0;
}

static Diagram *known_diagram(Guards *guards, Term term) {
    while (guards->by_term.count <= term)
        PUSH(guards->by_term, NEVER);
    return &guards->by_term.items[term];
}

static Diagram new_atom(Guards *guards, Term term) {
    PUSH(guards->atoms, term);
    return make(guards, (Shape){(uint32_t)guards->atoms.count, NEVER, ALWAYS});
}

static Diagram diagram_of(Guards *guards, Term term) {
    TermNode node = *term_node(guards->terms, term);
    if (node.kind == TERM_CONSTANT)
        return (Diagram)node.value;
    Diagram result = *known_diagram(guards, term);
    if (result != NEVER)
        return result;
    bool is_built = false;
    if (node.kind == TERM_NOT) {
        is_built = try_apply(guards, APPLY_NOT, diagram_of(guards, node.a), NEVER, &result);
    } else if (node.kind == TERM_BINARY && (node.op == OP_AND || node.op == OP_OR)) {
        Diagram a = diagram_of(guards, node.a), b = diagram_of(guards, node.b);
        is_built = try_apply(guards, node.op == OP_AND ? APPLY_AND : APPLY_OR, a, b, &result);
    }
    if (!is_built)
        result = new_atom(guards, term);
    return *known_diagram(guards, term) = result;
}

/* A node below `root` that every path crosses unless it ends at the leaf `bypass`, or NEVER. */
static Diagram find_cut(const Guards *guards, Diagram root, Diagram bypass) {
    Diagram frontier[MAX_FRONTIER + 1] = {root};
    size_t count = 1;
    do {
        size_t top = 0;
        for (size_t i = 1; i < count; i++)
            if (shape_of(guards, frontier[i]).level > shape_of(guards, frontier[top]).level)
                top = i;
        Shape shape = shape_of(guards, frontier[top]);
        frontier[top] = frontier[--count];
        for (int side = 0; side < 2; side++) {
            Diagram child = side ? shape.high : shape.low;
            if (child == !bypass)
                return NEVER;
            size_t i = 0;
            while (i < count && frontier[i] != child)
                i++;
            if (i == count && child != bypass)
                frontier[count++] = child;
        }
    } while (count > 1 && count < MAX_FRONTIER);
    return count == 1 ? frontier[0] : NEVER;
}

static Term term_of(Guards *guards, Diagram diagram);

/* A cut splits the diagram into a conjunction or a disjunction with no atom on both sides. */
static Term write_diagram(Guards *guards, Diagram diagram) {
    Terms *terms = guards->terms;
    for (Diagram bypass = NEVER; bypass <= ALWAYS; bypass++) {
        Diagram cut = find_cut(guards, diagram, bypass), above;
        Action action = bypass == NEVER ? APPLY_CUT_TO_ALWAYS : APPLY_CUT_TO_NEVER;
        if (cut != NEVER && try_apply(guards, action, diagram, cut, &above)) {
            Term older = term_of(guards, cut), newer = term_of(guards, above);
            return term_binary(terms, bypass == NEVER ? OP_AND : OP_OR, older, newer);
        }
    }
    Shape shape = shape_of(guards, diagram);
    Term atom = guards->atoms.items[shape.level - 1];
    Term high = term_binary(terms, OP_AND, term_of(guards, shape.high), atom);
    Term low = term_of(guards, shape.low);
    return term_binary(terms, OP_OR, high, term_binary(terms, OP_AND, low, term_not(terms, atom)));
}

static Term term_of(Guards *guards, Diagram diagram) {
    if (!guards->nodes.items[diagram].term) {
        Term term = write_diagram(guards, diagram);
        guards->nodes.items[diagram].term = term;
        if (*known_diagram(guards, term) == NEVER)
            *known_diagram(guards, term) = diagram;
    }
    return guards->nodes.items[diagram].term;
}

unsigned guard_size(Guards *guards, Term condition) {
    while (guards->sizes.count <= condition) {
        const TermNode *node = term_node(guards->terms, (Term)guards->sizes.count);
        unsigned size = node->kind != TERM_CONSTANT;
        if (node->kind == TERM_NOT)
            size = guards->sizes.items[node->a];
        if (node->kind == TERM_BINARY && node->width == 1 &&
            (node->op == OP_AND || node->op == OP_OR))
            size = guards->sizes.items[node->a] + guards->sizes.items[node->b];
        PUSH(guards->sizes, size < MAX_SIZE ? size : MAX_SIZE);
    }
    return guards->sizes.items[condition];
}

size_t guards_mark(const Guards *guards) {
    return guards->spelled.count;
}

void guards_forget(Guards *guards, size_t mark) {
    while (guards->spelled.count > mark)
        guards->nodes.items[POP(guards->spelled)].spelling = 0;
}

static Term shortest_term(Guards *guards, Diagram diagram) {
    Term spelling = guards->nodes.items[diagram].spelling;
    return spelling ? spelling : term_of(guards, diagram);
}

/* A diagram with no cut can take far more atoms to write than the program did. */
static Term spell(Guards *guards, Diagram diagram, Term plain) {
    Term shortest = shortest_term(guards, diagram);
    if (guard_size(guards, shortest) <= guard_size(guards, plain))
        return shortest;
    if (*known_diagram(guards, plain) == NEVER)
        *known_diagram(guards, plain) = diagram;
    PUSH(guards->spelled, diagram);
    return guards->nodes.items[diagram].spelling = plain;
}

static Term combine(Guards *guards, Operator op, Term a, Term b) {
    Diagram x = diagram_of(guards, a), y = diagram_of(guards, b), result;
    Term term = term_binary(guards->terms, op, a, b);
    if (try_apply(guards, op == OP_AND ? APPLY_AND : APPLY_OR, x, y, &result))
        return spell(guards, result, term);
    result = new_atom(guards, term);
    *known_diagram(guards, term) = result;
    return term;
}

Term guard_and(Guards *guards, Term a, Term b) {
    return combine(guards, OP_AND, a, b);
}

Term guard_or(Guards *guards, Term a, Term b) {
    return combine(guards, OP_OR, a, b);
}

Term guard_given(Guards *guards, Term condition, Term known) {
    Diagram x = diagram_of(guards, condition), y = diagram_of(guards, known), result;
    if (!try_apply(guards, APPLY_GIVEN, x, y, &result))
        return condition;
    Term simpler = shortest_term(guards, result);
    return guard_size(guards, simpler) <= guard_size(guards, condition) ? simpler : condition;
}
