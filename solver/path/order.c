/* Every edge is monotone, so the solutions of the edges and value sets are closed under pointwise
 * minimum and maximum. Hence there is a least solution unless there is none, raising bounds until
 * nothing changes finds it, and clamping the model into the new bounds keeps it a solution. */
#include "solver/path/order.h"

#include "solver/path/creep.h"
#include "support/tuning.h"

#include <assert.h>

/* What is pushed along the edges: a bound, or the model in one direction. */
typedef enum { RISING_LOW, FALLING_HIGH, RISING_VALUE, FALLING_VALUE } Front;

enum { FIRST_CREEP_TEST = 32 }; /* Steps along edges; there is another at each doubling. */

#define SPECIALIZED static inline __attribute__((always_inline))

SPECIALIZED bool falls(Front front) {
    return front == FALLING_HIGH || front == FALLING_VALUE;
}

SPECIALIZED Wide position(const IntVariable *variable, Front front) {
    return front == RISING_LOW     ? variable->set.low
           : front == FALLING_HIGH ? variable->set.high
                                   : variable->value;
}

SPECIALIZED bool is_beyond(Front front, Wide number, Wide other) {
    return falls(front) ? number < other : number > other;
}

SPECIALIZED bool advance(Store *store, IntVariable *variable, Front front, Wide bound) {
    ValueSet *set = &variable->set;
    Wide end = falls(front) ? set->low : set->high;
    if (is_beyond(front, bound, end))
        return halt(store, HALT_CONFLICT);
    if (set->holes.count || set->strides.count) {
        bound = value_set_seek_past_gaps(set, bound, falls(front) ? DOWNWARD : UPWARD);
        if (bound == SEEK_GAVE_UP || is_beyond(front, bound, end))
            return halt(store, bound == SEEK_GAVE_UP ? HALT_GAVE_UP : HALT_CONFLICT);
    }
    if (front <= FALLING_HIGH) {
        assign_number(store, falls(front) ? &set->high : &set->low, bound);
        if (variable->watches.count && (bound == end || store->rows.count || store->wrapping_count))
            PUSH(store->narrowed, variable);
    }
    if (front > FALLING_HIGH || is_beyond(front, bound, variable->value))
        move_variable(store, variable, bound);
    return true;
}

static Wide across_division(const IntVariable *variable, const Constraint *edge, Wide number,
                            bool is_upper) {
    if (edge->kind == CONSTRAINT_QUOTIENT)
        return division_apply(edge->other->division, number + edge->other->dividend_offset);
    Interval dividends = division_invert(variable->division, number);
    return (is_upper ? dividends.high : dividends.low) - variable->dividend_offset;
}

/* Carries a change of `start` along the edges. If `origin` is set, `start` was raised by a new edge
 * from it, of the given weight; coming back to it with a positive total proves a conflict. */
SPECIALIZED bool spread(Store *store, IntVariable *start, Front front, const IntVariable *origin,
                        Wide weight) {
    if (!start->edges.count)
        return true;
    size_t limit = tuning.spread_steps + tuning.spread_steps_per_variable * store->by_number.count;
    store->queue.count = 0;
    VariableNote from = {weight, start};
    for (size_t next = 0; next < limit; from = store->queue.items[next++]) {
        Wide number = position(from.variable, front);
        FOR_EACH (edge, from.variable->edges) {
            if (edge->kind == (falls(front) ? CONSTRAINT_BELOW : CONSTRAINT_ABOVE))
                continue;
            bool is_plain = edge->kind <= CONSTRAINT_ABOVE;
            Wide bound = is_plain ? number + edge->offset
                                  : across_division(from.variable, edge, number, falls(front));
            if (!is_beyond(front, bound, position(edge->other, front)))
                continue;
            use_layer(store, LAYER_ORDER);
            Wide total = is_plain ? from.number + edge->offset : -WIDE_INFINITY;
            if (!falls(front) && edge->other == origin) {
                if (total > 0)
                    return halt(store, HALT_CONFLICT);
                total = 0;
            }
            if (!advance(store, edge->other, front, bound))
                return false;
            PUSH(store->queue, (VariableNote){total, edge->other});
        }
        if (next == store->queue.count)
            return true;
        if (next >= FIRST_CREEP_TEST && !(next & (next - 1)) &&
            creeps_for_ever(store->queue.items + next / 2, next / 2,
                            falls(front) ? DOWNWARD : UPWARD))
            return halt(store, HALT_CONFLICT);
    }
    return halt(store, HALT_GAVE_UP);
}

static bool raise_low(Store *store, IntVariable *variable, Wide bound, const IntVariable *origin,
                      Wide weight) {
    return advance(store, variable, RISING_LOW, bound) &&
           spread(store, variable, RISING_LOW, origin, weight);
}

static bool lower_high(Store *store, IntVariable *variable, Wide bound) {
    return advance(store, variable, FALLING_HIGH, bound) &&
           spread(store, variable, FALLING_HIGH, NULL, 0);
}

/* The upper bounds are a solution, so within them only a cycle through `origin` can fail. */
static bool raise_value_from(Store *store, IntVariable *variable, Wide bound,
                             const IntVariable *origin, Wide weight) {
    return advance(store, variable, RISING_VALUE, bound) &&
           spread(store, variable, RISING_VALUE, origin, weight);
}

static bool raise_value(Store *store, IntVariable *variable, Wide bound) {
    return raise_value_from(store, variable, bound, NULL, 0);
}

static bool lower_value(Store *store, IntVariable *variable, Wide bound) {
    return advance(store, variable, FALLING_VALUE, bound) &&
           spread(store, variable, FALLING_VALUE, NULL, 0);
}

bool nudge_into(Store *store, IntVariable *variable, Interval interval) {
    if (interval.low > variable->set.high || interval.high < variable->set.low)
        return halt(store, HALT_CONFLICT);
    return variable->value < interval.low ? raise_value(store, variable, interval.low)
                                          : lower_value(store, variable, interval.high);
}

bool nudge_below(Store *store, IntVariable *x, Wide offset, IntVariable *y) {
    if (x->set.low + offset > y->set.high)
        return halt(store, HALT_CONFLICT);
    use_layer(store, LAYER_ORDER);
    if (x->value + offset > y->set.high && !lower_value(store, x, y->set.high - offset))
        return false;
    return x->value + offset <= y->value ||
           raise_value_from(store, y, x->value + offset, x, offset);
}

bool post_at_least(Store *store, IntVariable *variable, Wide bound) {
    return bound <= variable->set.low || raise_low(store, variable, bound, NULL, 0);
}

bool post_at_most(Store *store, IntVariable *variable, Wide bound) {
    return bound >= variable->set.high || lower_high(store, variable, bound);
}

bool post_hole(Store *store, IntVariable *variable, Interval hole) {
    ValueSet *set = &variable->set;
    if (hole.low <= set->low)
        return post_at_least(store, variable, hole.high + 1);
    if (hole.high >= set->high)
        return post_at_most(store, variable, hole.low - 1);
    /* Fills the gaps between the holes that are there. */
    size_t index = value_set_find_hole(set, hole.low);
    for (Wide low = hole.low; low <= hole.high; low = set->holes.items[index++].high + 1) {
        Wide high =
            index < set->holes.count ? MIN(hole.high, set->holes.items[index].low - 1) : hole.high;
        if (low <= high) {
            value_set_insert_hole(set, index, (Interval){low, high});
            push_undo(store, UNDO_HOLE, set)->old.index = index;
        }
    }
    return variable->value < hole.low || variable->value > hole.high ||
           raise_value(store, variable, hole.high + 1);
}

static bool stride_drops(const Stride *stride, Wide value) {
    return stride->window.low <= value && value <= stride->window.high &&
           floor_mod(value - stride->phase, stride->period) >= stride->length;
}

/* Whether a stride of the set already pins the remainder, over all of the set. */
static bool fixes_remainder(const ValueSet *set, Wide period) {
    FOR_EACH (old, set->strides)
        if (old->length == 1 && floor_mod(old->period, period) == 0 &&
            old->window.low <= set->low && set->high <= old->window.high)
            return true;
    return false;
}

/* Posts the part of a quotient's stride that lies in `part`, on its dividend. Within the part every
 * quotient has `divisor` dividends, from quotient * divisor + shift on. */
static bool post_scaled_stride(Store *store, const IntVariable *quotient, Stride stride,
                               Interval part, Wide shift) {
    Wide divisor = quotient->division.divisor;
    Wide low = MAX(MAX(stride.window.low, part.low), quotient->set.low);
    Wide high = MIN(MIN(stride.window.high, part.high), quotient->set.high);
    shift -= quotient->dividend_offset;
    return low > high ||
           post_stride(store, quotient->dividend,
                       (Stride){{low * divisor + shift, (high + 1) * divisor + shift - 1},
                                floor_mod(stride.phase, stride.period) * divisor + shift,
                                stride.period * divisor,
                                stride.length * divisor});
}

static bool post_stride_on_dividend(Store *store, IntVariable *quotient, Stride stride) {
    if (!quotient->division.truncates)
        return post_scaled_stride(store, quotient, stride, stride.window, 0);
    return post_scaled_stride(store, quotient, stride, (Interval){1, WIDE_INFINITY}, 0) &&
           post_scaled_stride(store, quotient, stride, (Interval){-WIDE_INFINITY, -1},
                              1 - quotient->division.divisor) &&
           (!stride_drops(&stride, 0) || post_hole(store, quotient, (Interval){0, 0}));
}

/* Many strides with long periods make seeking slow, and cutting the variable cures that. But a cut
 * turns each comparison of the whole into cases, so a variable that serves as a number stays. */
static bool is_one_flag_too_many(const Store *store, const IntVariable *variable,
                                 const Stride *stride) {
    return variable->set.strides.count >= tuning.strides_before_cuts && stride->length > 1 &&
           stride->period > tuning.period_before_cuts && !(stride->period & (stride->period - 1)) &&
           variable->term && store_bounds_by_strides_alone(store, variable);
}

bool post_stride(Store *store, IntVariable *variable, Stride stride) {
    assert(0 <= stride.length && stride.length <= stride.period);
    ValueSet *set = &variable->set;
    if (stride.length == stride.period || stride.window.high < set->low ||
        stride.window.low > set->high)
        return true;
    if (stride.length == 0)
        return post_hole(store, variable, stride.window);
    if (variable->dividend && stride.period <= UINT32_MAX)
        return post_stride_on_dividend(store, variable, stride);
    if (stride.window.low <= set->low && set->high <= stride.window.high &&
        fixes_remainder(set, stride.period))
        return !stride_drops(&stride, set->low) || halt(store, HALT_CONFLICT);
    if (!store->is_stuck_on_fields && is_one_flag_too_many(store, variable, &stride))
        store->is_stuck_on_fields = true;
    PUSH_UNDOABLY(store, set->strides, stride);
    return (!stride_drops(&stride, set->low) ||
            raise_low(store, variable, set->low + 1, NULL, 0)) &&
           (!stride_drops(&stride, set->high) || lower_high(store, variable, set->high - 1)) &&
           (!stride_drops(&stride, variable->value) ||
            raise_value(store, variable, variable->value + 1));
}

bool post_below(Store *store, IntVariable *x, Wide offset, IntVariable *y) {
    assert(x != y);
    if (x->set.high + offset <= y->set.low)
        return true;
    if (x->set.low + offset > y->set.high)
        return halt(store, HALT_CONFLICT);
    use_layer(store, LAYER_ORDER);
    PUSH_UNDOABLY(store, x->edges, (Constraint){offset, y, CONSTRAINT_BELOW, 0});
    PUSH_UNDOABLY(store, y->edges, (Constraint){-offset, x, CONSTRAINT_ABOVE, 0});
    return (x->set.low + offset <= y->set.low ||
            raise_low(store, y, x->set.low + offset, x, offset)) &&
           post_at_most(store, x, y->set.high - offset) &&
           (x->value + offset <= y->value || raise_value(store, y, x->value + offset));
}

static bool is_known_to_differ(const IntVariable *x, Wide offset, const IntVariable *y) {
    FOR_EACH (watch, x->watches) {
        Wide shift;
        if (watch->kind == CONSTRAINT_DIFFERS && find_representative(watch->other, &shift) == y &&
            watch->offset - shift == offset)
            return true;
    }
    return false;
}

bool post_equal(Store *store, IntVariable *x, Wide offset, IntVariable *y) {
    assert(x != y);
    if (y->set.strides.count + y->watches.count > x->set.strides.count + x->watches.count)
        return post_equal(store, y, -offset, x);
    use_layer(store, LAYER_ORDER);
    if (is_known_to_differ(x, offset, y))
        return halt(store, HALT_CONFLICT);
    /* Strides must meet in one set, where a clash between them is seen at once. */
    FOR_EACH (stride, y->set.strides) {
        Interval window = {stride->window.low - offset, stride->window.high - offset};
        if (!post_stride(store, x,
                         (Stride){window, stride->phase - offset, stride->period, stride->length}))
            return false;
    }
    if (!x->representative && !y->representative) {
        assign_variable(store, &y->representative, x);
        y->representative_offset = offset;
    }
    return post_below(store, x, offset, y) && post_below(store, y, -offset, x);
}

bool post_differs(Store *store, IntVariable *x, Wide offset, IntVariable *y) {
    assert(x != y);
    if (is_pinned(x))
        return post_hole(store, y, (Interval){x->value + offset, x->value + offset});
    if (is_pinned(y))
        return post_differs(store, y, -offset, x);
    use_layer(store, LAYER_ORDER);
    PUSH_UNDOABLY(store, x->watches, (Constraint){offset, y, CONSTRAINT_DIFFERS, 0});
    PUSH_UNDOABLY(store, y->watches, (Constraint){-offset, x, CONSTRAINT_DIFFERS, 0});
    if (x->value + offset == y->value)
        suspect_variable(
            store, y->edges.count + y->watches.count < x->edges.count + x->watches.count ? y : x);
    return true;
}

IntVariable *quotient_variable(Store *store, IntVariable *dividend, Wide offset,
                               Division division) {
    FOR_EACH (edge, dividend->edges) {
        IntVariable *old = edge->other;
        if (edge->kind == CONSTRAINT_QUOTIENT && old->dividend_offset == offset &&
            old->division.divisor == division.divisor &&
            old->division.truncates == division.truncates)
            return old;
    }
    Interval range = {division_apply(division, dividend->set.low + offset),
                      division_apply(division, dividend->set.high + offset)};
    IntVariable *variable =
        store_add_quotient(store, range, division_apply(division, dividend->value + offset));
    variable->dividend = dividend;
    variable->dividend_offset = offset;
    variable->division = division;
    PUSH_UNDOABLY(store, dividend->edges, (Constraint){0, variable, CONSTRAINT_QUOTIENT, 0});
    PUSH_UNDOABLY(store, variable->edges, (Constraint){0, dividend, CONSTRAINT_DIVIDEND, 0});
    return variable;
}
