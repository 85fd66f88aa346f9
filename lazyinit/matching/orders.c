/* Comparisons of variables and constants, as a matrix of least differences. Once it is closed under
 * addition, leaving out a row and a column is an exact projection over the integers: `a < x < b`
 * leaves `b - a >= 2`. Among dense variables a difference is only zero or more than zero. */
#include "lazyinit/matching/elimination.h"

typedef __int128 Difference;

/* Node 0 is the number zero. Past the limit, closing the matrix would cost more than it gains. */
enum { ZERO = 0, MAX_NODES = 256 };

static const Difference unbounded = -((Difference)1 << 100);

typedef struct {
    Term variable;
    bool stays;
} Node;

/* to - from >= by, or for an inequality, to - from != by. */
typedef struct {
    size_t from, to;
    Difference by;
    Term condition;
} Edge;

typedef STACK(Edge) EdgeList;

typedef struct {
    Elimination *elimination;
    Terms *terms;
    unsigned width;
    bool is_signed, is_dense;
    STACK(Node) nodes;
    EdgeList edges, inequalities;
    TermList others;
    Difference *matrix;
} Order;

static Difference *least(const Order *order, size_t from, size_t to) {
    return &order->matrix[from * order->nodes.count + to];
}

static Difference lowest(const Order *order, Term term) {
    const TermNode *node = term_node(order->terms, term);
    return order->is_signed ? (Difference)node->signed_least : (Difference)node->least;
}

static Difference highest(const Order *order, Term term) {
    const TermNode *node = term_node(order->terms, term);
    return order->is_signed ? (Difference)node->signed_most : (Difference)node->most;
}

static size_t find_node(const Order *order, Term variable) {
    for (size_t i = 1; i < order->nodes.count; i++)
        if (order->nodes.items[i].variable == variable)
            return i;
    return ZERO;
}

/* The term is the node plus `offset`. */
static size_t node_of(Order *order, Term term, Difference *offset) {
    bool is_constant = term_node(order->terms, term)->kind == TERM_CONSTANT;
    *offset = is_constant ? lowest(order, term) : 0;
    if (is_constant || find_node(order, term))
        return find_node(order, term);
    bool has_holes =
        highest(order, term) - lowest(order, term) != term_domain_span(order->terms, term);
    PUSH(order->nodes, (Node){term, has_holes || !is_dead_variable(order->elimination, term)});
    return order->nodes.count - 1;
}

/* The comparison of two variables or constants of this width that a condition affirms or denies. */
static const TermNode *comparison_in(const Order *order, Term condition) {
    const TermNode *node = term_node(order->terms, condition);
    if (node->kind == TERM_NOT)
        node = term_node(order->terms, node->a);
    if (node->kind != TERM_BINARY || node->op < OP_EQ || node->op > OP_SLT)
        return NULL;
    const TermNode *a = term_node(order->terms, node->a), *b = term_node(order->terms, node->b);
    return a->width == order->width && a->kind <= TERM_VARIABLE && b->kind <= TERM_VARIABLE ? node
                                                                                            : NULL;
}

static bool is_either_way(const Order *order, const TermNode *comparison) {
    return term_node(order->terms, comparison->a)->signed_least >= 0 &&
           term_node(order->terms, comparison->b)->signed_least >= 0;
}

/* Whether the order is signed: as most comparisons have it, and those of two variables first. */
static bool is_mostly_signed(const Order *order, const TermList *conditions) {
    int64_t lead = 0;
    FOR_EACH (condition, *conditions) {
        const TermNode *node = comparison_in(order, *condition);
        if (!node || node->op == OP_EQ || is_either_way(order, node))
            continue;
        int64_t weight = term_node(order->terms, node->b)->kind == TERM_VARIABLE
                             ? (int64_t)conditions->count
                             : 1;
        lead += node->op == OP_SLT ? weight : -weight;
    }
    return lead > 0;
}

static void classify(Order *order, Term condition) {
    const TermNode *node = comparison_in(order, condition);
    bool is_denied = term_node(order->terms, condition)->kind == TERM_NOT;
    if (!node || (node->op != OP_EQ && (node->op == OP_SLT) != order->is_signed &&
                  !is_either_way(order, node))) {
        PUSH(order->others, condition);
        return;
    }
    Difference a_offset, b_offset;
    size_t a = node_of(order, node->a, &a_offset), b = node_of(order, node->b, &b_offset);
    Difference level = a_offset - b_offset; /* Of b over a, where the two are equal. */
    order->is_dense &= a != ZERO && b != ZERO;
    if (node->op == OP_EQ && is_denied)
        PUSH(order->inequalities, (Edge){a, b, level, condition});
    else if (!is_denied)
        PUSH(order->edges, (Edge){a, b, level + (node->op != OP_EQ), condition});
    if ((node->op == OP_EQ) != is_denied)
        PUSH(order->edges, (Edge){b, a, -level, condition});
}

static Difference sum(const Order *order, Difference a, Difference b) {
    if (a == unbounded || b == unbounded)
        return unbounded;
    return order->is_dense && a + b > 1 ? 1 : a + b;
}

static void raise_to(Difference *bound, Difference value) {
    if (value > *bound)
        *bound = value;
}

static void close_through(Order *order, size_t middle) {
    for (size_t i = 0; i < order->nodes.count; i++) {
        Difference first = *least(order, i, middle);
        for (size_t j = 0; first != unbounded && j < order->nodes.count; j++)
            raise_to(least(order, i, j), sum(order, first, *least(order, middle, j)));
    }
}

static void build_matrix(Order *order) {
    size_t count = order->nodes.count;
    order->matrix = xrealloc(NULL, count * count, sizeof *order->matrix);
    for (size_t i = 0; i < count * count; i++)
        order->matrix[i] = i % (count + 1) ? unbounded : 0;
    for (size_t i = 1; i < count && !order->is_dense; i++) {
        *least(order, ZERO, i) = lowest(order, order->nodes.items[i].variable);
        *least(order, i, ZERO) = -highest(order, order->nodes.items[i].variable);
    }
    FOR_EACH (edge, order->edges)
        raise_to(least(order, edge->from, edge->to), edge->by);
    for (size_t middle = 0; middle < count; middle++)
        close_through(order, middle);
}

/* Returns false if the matrix cannot express it. */
static bool absorb(Order *order, const Edge *inequality) {
    Difference *up = least(order, inequality->from, inequality->to);
    Difference *down = least(order, inequality->to, inequality->from);
    if (*up < inequality->by && *down < -inequality->by)
        return false;
    if (*up == inequality->by || *down == -inequality->by) {
        ++*(*up == inequality->by ? up : down);
        close_through(order, inequality->from);
        close_through(order, inequality->to);
    }
    return true;
}

static void absorb_inequalities(Order *order) {
    for (size_t before = SIZE_MAX; before != order->inequalities.count;) {
        before = order->inequalities.count;
        order->inequalities.count = 0;
        for (size_t i = 0; i < before; i++)
            if (!absorb(order, &order->inequalities.items[i]))
                order->inequalities.items[order->inequalities.count++] =
                    order->inequalities.items[i];
    }
}

/* Whether a dense variable that goes has endlessly many values, whatever the others have. */
static bool has_room(const Order *order, size_t node) {
    bool may_touch[2] = {false, false};
    for (size_t i = 1; i < order->nodes.count; i++) {
        may_touch[0] |= i != node && *least(order, i, node) == 0;
        may_touch[1] |= i != node && *least(order, node, i) == 0;
    }
    return order->is_dense && !order->nodes.items[node].stays && !(may_touch[0] && may_touch[1]);
}

static void hold_variable(void *context, Term variable) {
    Order *order = context;
    order->nodes.items[find_node(order, variable)].stays = true;
}

static void hold_entangled(Order *order) {
    FOR_EACH (other, order->others)
        term_visit_variables(order->terms, *other, hold_variable, order);
    FOR_EACH (inequality, order->inequalities)
        if (!has_room(order, inequality->from) && !has_room(order, inequality->to))
            PUSH(order->others, inequality->condition);
    FOR_EACH (other, order->others)
        term_visit_variables(order->terms, *other, hold_variable, order);
}

static bool are_locked(const Order *order, size_t a, size_t b) {
    return sum(order, *least(order, a, b), *least(order, b, a)) == 0;
}

/* Differences that are fixed could each be said to follow from the other, so they do not count. */
static bool follows_from_others(const Order *order, size_t from, size_t to) {
    for (size_t i = 0; i < order->nodes.count; i++)
        if (order->nodes.items[i].stays &&
            sum(order, *least(order, from, i), *least(order, i, to)) >= *least(order, from, to) &&
            !are_locked(order, from, i) && !are_locked(order, i, to))
            return true;
    return false;
}

static Term constant(const Order *order, Difference value) {
    return term_constant(order->terms, order->width, (uint64_t)value & width_mask(order->width));
}

static void add_comparison(Order *order, Term a, Term b, bool is_below) {
    Term below = term_binary(order->terms, order->is_signed ? OP_SLT : OP_ULT, a, b);
    add_conjuncts(order->terms, &order->others, is_below ? below : term_not(order->terms, below));
}

/* A negative difference between two variables comes only from their bounds. */
static void add_difference(Order *order, size_t from, size_t to) {
    Term a = order->nodes.items[from].variable, b = order->nodes.items[to].variable;
    Difference by = *least(order, from, to);
    if (from == ZERO)
        add_comparison(order, b, constant(order, by), false);
    else if (to == ZERO)
        add_comparison(order, constant(order, -by), a, false);
    else if (by == 0)
        add_comparison(order, b, a, false);
    else if (by > 0)
        add_comparison(order, a, b, true);
    if (from == ZERO || to == ZERO || by <= 1)
        return;
    add_comparison(order, constant(order, -*least(order, from, ZERO)), a, false); /* No wrapping. */
    add_comparison(order, term_binary(order->terms, OP_ADD, a, constant(order, by - 1)), b, true);
}

static void write_conditions(Order *order) {
    Projection *projection = order->elimination->projection;
    const Node *nodes = order->nodes.items;
    for (size_t i = 0; i < order->nodes.count; i++) {
        if (!nodes[i].stays && order->is_dense)
            projection->loosened |= width_bit(order->width);
        for (size_t j = 0; nodes[i].stays && j < order->nodes.count; j++)
            if (i != j && nodes[j].stays && *least(order, i, j) != unbounded &&
                !follows_from_others(order, i, j))
                add_difference(order, i, j);
    }
    TermList old = projection->conditions;
    projection->conditions = order->others;
    order->others = old;
}

void eliminate_ordered(Elimination *elimination, unsigned width) {
    const Projection *projection = elimination->projection;
    Order order = {elimination, elimination->terms, width,
                   .is_dense = projection->dense & width_bit(width)};
    order.is_signed = is_mostly_signed(&order, &projection->conditions);
    PUSH(order.nodes, (Node){0, true});
    FOR_EACH (condition, projection->conditions)
        classify(&order, *condition);
    if (order.edges.count && order.nodes.count <= MAX_NODES) {
        build_matrix(&order);
        absorb_inequalities(&order);
        hold_entangled(&order);
        write_conditions(&order);
    }
    STACK_FREE(order.nodes);
    STACK_FREE(order.edges);
    STACK_FREE(order.inequalities);
    STACK_FREE(order.others);
    free(order.matrix);
}
