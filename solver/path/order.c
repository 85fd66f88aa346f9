/* Every link is monotone, so the solutions of the links and value sets are closed under pointwise
 * minimum and maximum. Hence there is a least solution unless there is none, raising bounds until
 * nothing changes finds it, and clamping the model into the new bounds keeps it a solution. */
#include "solver/path/order.h"

/* What is pushed along the links: a bound, or the model in one direction. */
typedef enum { RISING_LOW, FALLING_HIGH, RISING_VALUE, FALLING_VALUE } Front;

/* Strides that never agree can make bounds creep round a cycle of links. */
enum { SPREAD_STEPS = 4096, SPREAD_STEPS_PER_CELL = 64 };

#define SPECIALIZED static inline __attribute__((always_inline))

SPECIALIZED bool falls(Front front) {
    return front == FALLING_HIGH || front == FALLING_VALUE;
}

SPECIALIZED Wide position(const Cell *cell, Front front) {
    return front == RISING_LOW     ? cell->set.low
           : front == FALLING_HIGH ? cell->set.high
                                   : cell->value;
}

SPECIALIZED bool is_beyond(Front front, Wide number, Wide other) {
    return falls(front) ? number < other : number > other;
}

SPECIALIZED bool advance(Store *store, Cell *cell, Front front, Wide bound) {
    ValueSet *set = &cell->set;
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
        if (bound == end && cell->guards.count)
            PUSH(store->newly_pinned, cell);
    }
    if (front > FALLING_HIGH || is_beyond(front, bound, cell->value))
        move_cell(store, cell, bound);
    return true;
}

static Wide across_division(const Cell *cell, const Tie *link, Wide number, bool is_upper) {
    if (link->kind == TIE_QUOTIENT)
        return division_apply(link->other->division, number + link->other->dividend_offset);
    Interval dividends = division_invert(cell->division, number);
    return (is_upper ? dividends.high : dividends.low) - cell->dividend_offset;
}

/* Carries a change of `start` along the links. If `origin` is set, `start` was raised by a new link
 * from it, of the given weight; coming back to it with a positive total proves a conflict. */
SPECIALIZED bool spread(Store *store, Cell *start, Front front, const Cell *origin, Wide weight) {
    if (!start->links.count)
        return true;
    size_t limit = SPREAD_STEPS + SPREAD_STEPS_PER_CELL * store->by_variable.count;
    store->queue.count = 0;
    CellNote from = {weight, start};
    for (size_t next = 0; next < limit; from = store->queue.items[next++]) {
        Wide number = position(from.cell, front);
        FOR_EACH (link, from.cell->links) {
            if (link->kind == (falls(front) ? TIE_BELOW : TIE_ABOVE))
                continue;
            bool is_plain = link->kind <= TIE_ABOVE;
            Wide bound = is_plain ? number + link->offset
                                  : across_division(from.cell, link, number, falls(front));
            if (!is_beyond(front, bound, position(link->other, front)))
                continue;
            use_layer(store, LAYER_ORDER);
            Wide total = is_plain ? from.number + link->offset : -WIDE_INFINITY;
            if (!falls(front) && link->other == origin) {
                if (total > 0)
                    return halt(store, HALT_CONFLICT);
                total = 0;
            }
            if (!advance(store, link->other, front, bound))
                return false;
            PUSH(store->queue, (CellNote){total, link->other});
        }
        if (next == store->queue.count)
            return true;
    }
    return halt(store, HALT_GAVE_UP);
}

static bool raise_low(Store *store, Cell *cell, Wide bound, const Cell *origin, Wide weight) {
    return advance(store, cell, RISING_LOW, bound) &&
           spread(store, cell, RISING_LOW, origin, weight);
}

static bool lower_high(Store *store, Cell *cell, Wide bound) {
    return advance(store, cell, FALLING_HIGH, bound) && spread(store, cell, FALLING_HIGH, NULL, 0);
}

/* The upper bounds are a solution, so within them only a cycle through `origin` can fail. */
static bool raise_value_from(Store *store, Cell *cell, Wide bound, const Cell *origin,
                             Wide weight) {
    return advance(store, cell, RISING_VALUE, bound) &&
           spread(store, cell, RISING_VALUE, origin, weight);
}

static bool raise_value(Store *store, Cell *cell, Wide bound) {
    return raise_value_from(store, cell, bound, NULL, 0);
}

static bool lower_value(Store *store, Cell *cell, Wide bound) {
    return advance(store, cell, FALLING_VALUE, bound) &&
           spread(store, cell, FALLING_VALUE, NULL, 0);
}

bool nudge_into(Store *store, Cell *cell, Interval interval) {
    if (interval.low > cell->set.high || interval.high < cell->set.low)
        return halt(store, HALT_CONFLICT);
    return cell->value < interval.low ? raise_value(store, cell, interval.low)
                                      : lower_value(store, cell, interval.high);
}

bool nudge_below(Store *store, Cell *x, Wide offset, Cell *y) {
    if (x->set.low + offset > y->set.high)
        return halt(store, HALT_CONFLICT);
    use_layer(store, LAYER_ORDER);
    if (x->value + offset > y->set.high && !lower_value(store, x, y->set.high - offset))
        return false;
    return x->value + offset <= y->value ||
           raise_value_from(store, y, x->value + offset, x, offset);
}

bool post_at_least(Store *store, Cell *cell, Wide bound) {
    return bound <= cell->set.low || raise_low(store, cell, bound, NULL, 0);
}

bool post_at_most(Store *store, Cell *cell, Wide bound) {
    return bound >= cell->set.high || lower_high(store, cell, bound);
}

bool post_hole(Store *store, Cell *cell, Interval hole) {
    ValueSet *set = &cell->set;
    if (hole.low <= set->low)
        return post_at_least(store, cell, hole.high + 1);
    if (hole.high >= set->high)
        return post_at_most(store, cell, hole.low - 1);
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
    return cell->value < hole.low || cell->value > hole.high ||
           raise_value(store, cell, hole.high + 1);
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
static bool post_scaled_stride(Store *store, const Cell *quotient, Stride stride, Interval part,
                               Wide shift) {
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

static bool post_stride_on_dividend(Store *store, Cell *quotient, Stride stride) {
    if (!quotient->division.truncates)
        return post_scaled_stride(store, quotient, stride, stride.window, 0);
    return post_scaled_stride(store, quotient, stride, (Interval){1, WIDE_INFINITY}, 0) &&
           post_scaled_stride(store, quotient, stride, (Interval){-WIDE_INFINITY, -1},
                              1 - quotient->division.divisor) &&
           (!stride_drops(&stride, 0) || post_hole(store, quotient, (Interval){0, 0}));
}

bool post_stride(Store *store, Cell *cell, Stride stride) {
    ValueSet *set = &cell->set;
    if (stride.length == stride.period || stride.window.high < set->low ||
        stride.window.low > set->high)
        return true;
    if (stride.length == 0)
        return post_hole(store, cell, stride.window);
    if (cell->dividend && stride.period <= UINT32_MAX)
        return post_stride_on_dividend(store, cell, stride);
    if (stride.window.low <= set->low && set->high <= stride.window.high &&
        fixes_remainder(set, stride.period))
        return !stride_drops(&stride, set->low) || halt(store, HALT_CONFLICT);
    PUSH_UNDOABLY(store, set->strides, stride);
    return (!stride_drops(&stride, set->low) || raise_low(store, cell, set->low + 1, NULL, 0)) &&
           (!stride_drops(&stride, set->high) || lower_high(store, cell, set->high - 1)) &&
           (!stride_drops(&stride, cell->value) || raise_value(store, cell, cell->value + 1));
}

bool post_below(Store *store, Cell *x, Wide offset, Cell *y) {
    if (x->set.high + offset <= y->set.low)
        return true;
    if (x->set.low + offset > y->set.high)
        return halt(store, HALT_CONFLICT);
    use_layer(store, LAYER_ORDER);
    PUSH_UNDOABLY(store, x->links, (Tie){offset, y, TIE_BELOW, 0});
    PUSH_UNDOABLY(store, y->links, (Tie){-offset, x, TIE_ABOVE, 0});
    return (x->set.low + offset <= y->set.low ||
            raise_low(store, y, x->set.low + offset, x, offset)) &&
           post_at_most(store, x, y->set.high - offset) &&
           (x->value + offset <= y->value || raise_value(store, y, x->value + offset));
}

static bool is_known_to_differ(const Cell *x, Wide offset, const Cell *y) {
    FOR_EACH (guard, x->guards) {
        Wide shift;
        if (guard->kind == TIE_DIFFERS && representative(guard->other, &shift) == y &&
            guard->offset - shift == offset)
            return true;
    }
    return false;
}

bool post_equal(Store *store, Cell *x, Wide offset, Cell *y) {
    if (y->set.strides.count + y->guards.count > x->set.strides.count + x->guards.count)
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
    if (!x->twin && !y->twin) {
        assign_cell(store, &y->twin, x);
        y->twin_offset = offset;
    }
    return post_below(store, x, offset, y) && post_below(store, y, -offset, x);
}

bool post_differs(Store *store, Cell *x, Wide offset, Cell *y) {
    if (is_pinned(x))
        return post_hole(store, y, (Interval){x->value + offset, x->value + offset});
    if (is_pinned(y))
        return post_differs(store, y, -offset, x);
    use_layer(store, LAYER_ORDER);
    PUSH_UNDOABLY(store, x->guards, (Tie){offset, y, TIE_DIFFERS, 0});
    PUSH_UNDOABLY(store, y->guards, (Tie){-offset, x, TIE_DIFFERS, 0});
    if (x->value + offset == y->value)
        suspect_cell(store,
                     y->links.count + y->guards.count < x->links.count + x->guards.count ? y : x);
    return true;
}

bool post_pinned_differences(Store *store) {
    while (store->newly_pinned.count) {
        Cell *cell = POP(store->newly_pinned);
        FOR_EACH (guard, cell->guards) {
            if (guard->kind != TIE_DIFFERS)
                continue;
            use_layer(store, LAYER_ORDER);
            if (!post_differs(store, cell, guard->offset, guard->other))
                return false;
        }
    }
    return true;
}

Cell *quotient_cell(Store *store, Cell *dividend, Wide offset, Division division) {
    FOR_EACH (link, dividend->links) {
        Cell *old = link->other;
        if (link->kind == TIE_QUOTIENT && old->dividend_offset == offset &&
            old->division.divisor == division.divisor &&
            old->division.truncates == division.truncates)
            return old;
    }
    Interval range = {division_apply(division, dividend->set.low + offset),
                      division_apply(division, dividend->set.high + offset)};
    Cell *cell =
        store_add_quotient(store, range, division_apply(division, dividend->value + offset));
    cell->dividend = dividend;
    cell->dividend_offset = offset;
    cell->division = division;
    PUSH_UNDOABLY(store, dividend->links, (Tie){0, cell, TIE_QUOTIENT, 0});
    PUSH_UNDOABLY(store, cell->links, (Tie){0, dividend, TIE_DIVIDEND, 0});
    return cell;
}
