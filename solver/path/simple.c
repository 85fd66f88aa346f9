/* Most branches compare a variable with a constant or another variable, and the model satisfies one
 * side. For the other it is pushed along the edges, with nothing posted and so nothing to undo. If
 * all that moved still satisfies its watches, that is a model. A push that runs into a bound, or
 * round a cycle, would do so from any model (see order.c), so that is a proof. */
#include "solver/path/simple.h"

#include "solver/path/order.h"
#include "solver/path/search.h"

static void decode_interval(IntVariable *variable, WrappedInterval allowed, bool truth,
                            Simple *simple) {
    Wide first = variable_reading(variable, allowed.low);
    Wide last =
        variable_reading(variable, (allowed.low + allowed.span) & width_mask(variable->width));
    simple->x = variable;
    simple->kind = (first <= last) == truth ? SIMPLE_INSIDE : SIMPLE_OUTSIDE;
    simple->interval = first <= last ? (Interval){first, last} : (Interval){last + 1, first - 1};
}

static bool reads_right(const IntVariable *variable, const TermNode *node, Operator op) {
    return node->signed_least >= 0 ||
           (variable->is_signedness_settled && variable->is_signed == (op == OP_SLT));
}

bool simple_decode(Store *store, Literal literal, Simple *simple) {
    const TermNode *node = term_node(store->terms, literal.term);
    if (node->kind == TERM_VARIABLE) {
        decode_interval(store_variable(store, node), literal.allowed, true, simple);
        return literal.allowed.span != width_mask(node->width);
    }
    const TermNode *a = term_node(store->terms, node->a), *b = term_node(store->terms, node->b);
    Operator op = node->op;
    if (op < OP_EQ || op > OP_SLT || a->kind != TERM_VARIABLE || literal.allowed.span != 0)
        return false;
    bool truth = literal.allowed.low;
    IntVariable *x = store_variable(store, a);
    if (b->kind == TERM_CONSTANT) {
        decode_interval(x, comparison_interval(op, b), truth, simple);
        return true;
    }
    if (b->kind != TERM_VARIABLE || !store->relates_variables)
        return false;
    IntVariable *y = store_variable(store, b);
    simple->x = truth ? x : y;
    simple->y = truth ? y : x;
    simple->offset = truth;
    simple->kind = op != OP_EQ ? SIMPLE_BELOW : truth ? SIMPLE_EQUAL : SIMPLE_DIFFERS;
    return op == OP_EQ ? x->is_signed == y->is_signed
                       : reads_right(x, a, op) && reads_right(y, b, op);
}

void simple_negate(Simple *simple) {
    if (simple->kind == SIMPLE_BELOW) {
        IntVariable *x = simple->x;
        simple->x = simple->y;
        simple->y = x;
        simple->offset = 1 - simple->offset;
    } else if (simple->kind <= SIMPLE_OUTSIDE) {
        simple->kind = simple->kind == SIMPLE_INSIDE ? SIMPLE_OUTSIDE : SIMPLE_INSIDE;
    } else {
        simple->kind = simple->kind == SIMPLE_EQUAL ? SIMPLE_DIFFERS : SIMPLE_EQUAL;
    }
}

bool simple_holds(const Simple *simple) {
    Wide value = simple->x->value;
    if (simple->kind <= SIMPLE_OUTSIDE)
        return (simple->interval.low <= value && value <= simple->interval.high) ==
               (simple->kind == SIMPLE_INSIDE);
    if (simple->kind == SIMPLE_BELOW)
        return value + simple->offset <= simple->y->value;
    return (value == simple->y->value) == (simple->kind == SIMPLE_EQUAL);
}

bool simple_post(Store *store, const Simple *simple) {
    Wide x_shift, y_shift;
    IntVariable *x = find_representative(simple->x, &x_shift);
    if (simple->kind <= SIMPLE_OUTSIDE) {
        Interval interval = {simple->interval.low - x_shift, simple->interval.high - x_shift};
        return simple->kind == SIMPLE_OUTSIDE
                   ? post_hole(store, x, interval)
                   : post_at_least(store, x, interval.low) && post_at_most(store, x, interval.high);
    }
    IntVariable *y = find_representative(simple->y, &y_shift);
    if (x == y)
        return simple_holds(simple) || halt(store, HALT_CONFLICT);
    if (simple->kind == SIMPLE_BELOW)
        return post_below(store, x, x_shift - y_shift + simple->offset, y);
    return (simple->kind == SIMPLE_EQUAL ? post_equal : post_differs)(store, x, x_shift - y_shift,
                                                                      y);
}

/* Whether a first attempt ended in a proof, so that its alternative is worth trying. */
static bool is_refuted(Store *store) {
    store_roll_back(store, (Checkpoint){store->trail.count, 0});
    return store->halt == HALT_CONFLICT;
}

static bool nudge(Store *store, const Simple *simple) {
    IntVariable *x = simple->x, *y = simple->y;
    switch (simple->kind) {
    case SIMPLE_INSIDE:
        return nudge_into(store, x, simple->interval);
    case SIMPLE_OUTSIDE:
        return nudge_into(store, x, (Interval){simple->interval.high + 1, WIDE_INFINITY}) ||
               (is_refuted(store) &&
                nudge_into(store, x, (Interval){-WIDE_INFINITY, simple->interval.low - 1}));
    case SIMPLE_BELOW:
        return nudge_below(store, x, simple->offset, y);
    case SIMPLE_EQUAL:
        return x->value > y->value ? nudge_below(store, x, 0, y) : nudge_below(store, y, 0, x);
    default:
        if (x->watches.count < y->watches.count) {
            x = simple->y;
            y = simple->x;
        }
        return nudge_below(store, x, 1, y) || (is_refuted(store) && nudge_below(store, y, 1, x));
    }
}

Answer simple_probe(Store *store, const Simple *simple) {
    if (!nudge(store, simple))
        return is_refuted(store) ? ANSWER_NO : ANSWER_UNKNOWN;
    if (simple_holds(simple) && moved_watches_hold(store)) {
        store->moves.count = 0;
        return ANSWER_YES;
    }
    store_roll_back(store, (Checkpoint){store->trail.count, 0});
    return ANSWER_UNKNOWN;
}
