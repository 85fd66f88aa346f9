/* Linear arithmetic over the integers. A constraint on a sum goes to the cheapest place that holds
 * it exactly: a value set for one variable, an edge for x - y, and a row for the rest. What is not
 * linear, such as a remainder, is made so by picking a case and posting the condition for that
 * case. So what is posted always implies the constraint, and all the cases together cover it. */
#include "solver/path/sums.h"

#include "solver/path/search.h"
#include "support/tuning.h"

#include <assert.h>

enum { MOST_PRODUCT_BITS = 108 };

bool pick_case(Store *store, Interval range, Wide likely, Wide *picked) {
    assert(range.low <= range.high);
    Wide count = range.high - range.low + 1;
    if (count == 1) {
        *picked = range.low;
        return true;
    }
    if (!store->may_split)
        return halt(store, HALT_NEEDS_CASES);
    if (store->next_pick == store->picks.count) {
        store->skipped_cases |= count > tuning.cases_per_split;
        PUSH(store->picks,
             (Pick){(uint32_t)(count > tuning.cases_per_split ? MIN(count, tuning.sampled_cases)
                                                              : count),
                    0});
    }
    *picked =
        MIN(MAX(likely, range.low), range.high) + store->picks.items[store->next_pick++].tried;
    if (*picked > range.high)
        *picked -= count;
    return true;
}

bool advance_picks(Store *store, size_t first) {
    for (; store->picks.count > first; store->picks.count--)
        if (++TOP(store->picks).tried < TOP(store->picks).count)
            return true;
    return false;
}

bool pick_side(Store *store, bool likely, bool *picked) {
    Wide side;
    if (!pick_case(store, (Interval){0, 1}, likely, &side))
        return false;
    *picked = side;
    return true;
}

bool pick_value(Store *store, IntVariable *variable) {
    Wide value;
    return pick_case(store, (Interval){variable->set.low, variable->set.high}, variable->value,
                     &value) &&
           post_at_least(store, variable, value) && post_at_most(store, variable, value);
}

bool pick_unpinned(Store *store) {
    FOR_EACH (variable, store->unpinned)
        if (!pick_value(store, *variable))
            return false;
    return true;
}

/* Gives up on a sum whose numbers outgrow their types. */
static bool add_product(Store *store, Wide *total, Wide factor, Wide number) {
    Wide product = number;
    if (factor != 1 && __builtin_mul_overflow(factor, number, &product))
        return halt(store, HALT_GAVE_UP);
    return (!__builtin_add_overflow(*total, product, total) && *total < WIDE_INFINITY / 4 &&
            *total > -WIDE_INFINITY / 4) ||
           halt(store, HALT_GAVE_UP);
}

bool sum_add_variable(Store *store, Sum *sum, IntVariable *variable, int64_t factor) {
    if (is_pinned(variable))
        return add_product(store, &sum->constant, factor, variable->value);
    if (variable->representative)
        return add_product(store, &sum->constant, factor, variable->representative_offset) &&
               sum_add_variable(store, sum, variable->representative, factor);
    for (Addend *old = sum->addends; old < sum->addends + sum->count; old++) {
        if (old->variable != variable)
            continue;
        if (__builtin_add_overflow(old->factor, factor, &old->factor))
            return halt(store, HALT_GAVE_UP);
        if (old->factor == 0)
            *old = sum->addends[--sum->count];
        return true;
    }
    if (sum->count == MOST_ADDENDS)
        return halt(store, HALT_GAVE_UP);
    if (factor != 0)
        sum->addends[sum->count++] = (Addend){variable, factor};
    return true;
}

bool sum_add(Store *store, Sum *sum, const Sum *more, int64_t factor) {
    for (size_t i = 0; i < more->count; i++) {
        int64_t product;
        if (__builtin_mul_overflow(factor, more->addends[i].factor, &product))
            return halt(store, HALT_GAVE_UP);
        if (!sum_add_variable(store, sum, more->addends[i].variable, product))
            return false;
    }
    return add_product(store, &sum->constant, factor, more->constant) &&
           (sum_is_tame(sum) || halt(store, HALT_GAVE_UP));
}

Interval sum_range(const Sum *sum) {
    Interval range = {sum->constant, sum->constant};
    for (size_t i = 0; i < sum->count; i++) {
        const ValueSet *set = &sum->addends[i].variable->set;
        int64_t factor = sum->addends[i].factor;
        range.low += factor * (factor > 0 ? set->low : set->high);
        range.high += factor * (factor > 0 ? set->high : set->low);
    }
    return range;
}

Wide sum_value(const Sum *sum) {
    Wide value = sum->constant;
    for (size_t i = 0; i < sum->count; i++)
        value += sum->addends[i].factor * sum->addends[i].variable->value;
    return value;
}

bool sum_is_tame(const Sum *sum) {
    for (size_t i = 0; i < sum->count; i++) {
        Addend addend = sum->addends[i];
        if (addend.variable->term && (addend.factor == 1 || addend.factor == -1))
            continue;
        Wide largest = MAX(-addend.variable->set.low, addend.variable->set.high), product;
        if (addend.factor == INT64_MIN ||
            __builtin_mul_overflow(largest, wide_abs(addend.factor), &product) ||
            product > power_of_two(MOST_PRODUCT_BITS))
            return false;
    }
    return true;
}

static bool is_single(const Sum *sum) {
    return sum->count == 1 && (sum->addends[0].factor == 1 || sum->addends[0].factor == -1);
}

/* Whether the sum is x - y + constant. */
static bool as_difference(const Sum *sum, IntVariable **x, IntVariable **y) {
    if (sum->count != 2 || sum->addends[0].factor != -sum->addends[1].factor ||
        wide_abs(sum->addends[0].factor) != 1)
        return false;
    *x = sum->addends[sum->addends[0].factor < 0].variable;
    *y = sum->addends[sum->addends[0].factor > 0].variable;
    return true;
}

static bool has_few_values(const Sum *sum) {
    Wide count = 1;
    for (size_t i = 0; i < sum->count && count <= tuning.cases_per_split; i++)
        count *= sum->addends[i].variable->set.high - sum->addends[i].variable->set.low + 1;
    return count <= tuning.cases_per_split;
}

bool sum_pin(Store *store, Sum *sum) {
    for (size_t i = 0; i < sum->count; i++)
        if (!pick_value(store, sum->addends[i].variable))
            return false;
    sum_set(sum, sum_value(sum));
    return true;
}

/* As `hash + distance`: the remainder of one wide variable is far easier than that of a sum. So
 * where the others have few values, they are pinned. */
static bool pin_small_offsets(Store *store, Sum *sum) {
    Sum wide, offsets;
    sum_set(&wide, 0);
    sum_set(&offsets, sum->constant);
    for (const Addend *addend = sum->addends; addend < sum->addends + sum->count; addend++) {
        const ValueSet *set = &addend->variable->set;
        Sum *part = set->high - set->low < tuning.few_values ? &offsets : &wide;
        part->addends[part->count++] = *addend;
    }
    if (!store->may_split || !offsets.count || !is_single(&wide) || !has_few_values(&offsets))
        return true;
    if (!sum_pin(store, &offsets))
        return false;
    sum_set(sum, offsets.constant);
    return sum_add(store, sum, &wide, 1);
}

/* Whether the edges and rows alone keep the sum out of the interval. */
static bool is_ruled_out(Store *store, const Sum *sum, Interval interval) {
    Checkpoint start = store_checkpoint(store);
    size_t rows = store->rows.count;
    VariableNote split;
    bool is_empty = !post_inside(store, sum, interval)
                        ? store->halt == HALT_CONFLICT
                        : rows > 0 && solve_relaxation(store, sum->addends[0].variable, &split) ==
                                          RELAXATION_EMPTY;
    store_roll_back(store, start);
    return is_empty;
}

/* The ranges of its variables may let a sum wrap where their relations do not: a - b after b < a.
 */
static bool reduce_by_relations(Store *store, Sum *sum, Wide period, Wide base) {
    Wide value = sum_value(sum), start = value - floor_mod(value - base, period);
    if (sum->count < 2 || !store->relates_variables ||
        !is_ruled_out(store, sum, (Interval){-WIDE_INFINITY, start - 1}) ||
        !is_ruled_out(store, sum, (Interval){start + period, WIDE_INFINITY}))
        return halt(store, HALT_NEEDS_CASES);
    sum->constant += base - start;
    return true;
}

bool sum_reduce(Store *store, Sum *sum, Wide period, Wide base) {
    Interval range = sum_range(sum);
    if (range.low >= base && range.high < base + period)
        return true;
    Wide start = range.low - floor_mod(range.low - base, period), picked;
    if (range.high < start + period) {
        sum->constant += base - start;
        return true;
    }
    bool has_few_wraps = range.high - start < tuning.few_wraps * period;
    if (!store->may_split) {
        store->may_wrap = has_few_wraps;
        return reduce_by_relations(store, sum, period, base);
    }
    /* No quotient can stand for the wraps of a 64-bit total, so more of those are tried. */
    if (has_few_wraps || (period > INT64_MAX && range.high - start < MOST_ADDENDS * period)) {
        if (!pick_case(store, (Interval){0, (range.high - start) / period},
                       (sum_value(sum) - start) / period, &picked))
            return false;
        sum->constant += base - start - picked * period;
        return post_inside(store, sum, (Interval){base, base + period - 1});
    }
    if (period <= tuning.few_values && !pin_small_offsets(store, sum))
        return false;
    if (is_single(sum) && period <= tuning.few_values) {
        if (!pick_case(store, (Interval){base, base + period - 1},
                       base + floor_mod(sum_value(sum) - base, period), &picked) ||
            !post_periodic(store, sum, picked, period, 1))
            return false;
        sum_set(sum, picked);
        return true;
    }
    if (has_few_values(sum) || period > INT64_MAX)
        return sum_pin(store, sum) && sum_reduce(store, sum, period, base);
    Sum wraps = *sum;
    wraps.constant -= base;
    return sum_divide(store, &wraps, (Division){period, false}) &&
           sum_add(store, sum, &wraps, (int64_t)-period);
}

bool sum_pick_sign(Store *store, const Sum *sum, bool *is_negative) {
    Interval range = sum_range(sum);
    *is_negative = range.high < 0;
    if (range.high < 0 || range.low >= 0)
        return true;
    return pick_side(store, sum_value(sum) < 0, is_negative) &&
           post_inside(store, sum,
                       *is_negative ? (Interval){range.low, -1} : (Interval){0, range.high});
}

/* A variable that two rows, and no edge, bind to the dividend. It lasts only for one search. */
static bool divide_by_rows(Store *store, Sum *sum, Division division, IntVariable **quotient) {
    bool is_negative = false;
    if (!store->may_split || division.divisor > INT64_MAX)
        return halt(store, store->may_split ? HALT_GAVE_UP : HALT_NEEDS_CASES);
    if (division.truncates && !sum_pick_sign(store, sum, &is_negative))
        return false;
    Wide divisor = division.divisor;
    sum->constant += is_negative ? divisor - 1 : 0;
    Interval range = sum_range(sum);
    *quotient = store_add_quotient(
        store, (Interval){floor_div(range.low, divisor), floor_div(range.high, divisor)},
        floor_div(sum_value(sum), divisor));
    return sum_add_variable(store, sum, *quotient, (int64_t)-divisor) &&
           (sum_is_tame(sum) || halt(store, HALT_GAVE_UP)) &&
           post_inside(store, sum, (Interval){0, divisor - 1});
}

bool sum_divide(Store *store, Sum *sum, Division division) {
    Interval range = sum_range(sum);
    Wide least = division_apply(division, range.low);
    if (range.high <= division_invert(division, least).high) {
        sum_set(sum, least);
        return true;
    }
    IntVariable *quotient;
    if (store->relates_variables && sum->count == 1 && sum->addends[0].factor == 1)
        quotient = quotient_variable(store, sum->addends[0].variable, sum->constant, division);
    else if (!divide_by_rows(store, sum, division, &quotient))
        return false;
    sum_set(sum, 0);
    return sum_add_variable(store, sum, quotient, 1);
}

/* The values of the variable that put a sum of that one variable in the interval. */
static Interval solve_for_variable(const Sum *sum, Interval interval) {
    Wide factor = sum->addends[0].factor;
    Wide low = interval.low - sum->constant, high = interval.high - sum->constant;
    return factor > 0 ? (Interval){ceiling_div(low, factor), floor_div(high, factor)}
                      : (Interval){ceiling_div(-high, -factor), floor_div(-low, -factor)};
}

static bool bound_variables_of_row(Store *store, const Sum *row) {
    Wide slack = -sum_range(row).low;
    if (slack < 0)
        return halt(store, HALT_CONFLICT);
    for (size_t i = 0; i < row->count; i++) {
        IntVariable *variable = row->addends[i].variable;
        Wide factor = row->addends[i].factor, reach = floor_div(slack, wide_abs(factor));
        if (!(factor > 0 ? post_at_most(store, variable, variable->set.low + reach)
                         : post_at_least(store, variable, variable->set.high - reach)))
            return false;
    }
    return true;
}

bool revisit_row(Store *store, const Sum *row, bool is_shorter) {
    Sum rest;
    IntVariable *x, *y;
    sum_set(&rest, 0);
    if (is_shorter && !sum_add(store, &rest, row, 1))
        return false;
    return as_difference(&rest, &x, &y) ? post_below(store, x, rest.constant, y)
                                        : bound_variables_of_row(store, row);
}

/* sign * (sum - limit) <= 0, for a sum of several variables. */
static bool post_row(Store *store, const Sum *sum, int sign, Wide limit) {
    Wide common = 0;
    for (size_t i = 0; i < sum->count; i++)
        common = wide_gcd(wide_abs(sum->addends[i].factor), common);
    Sum row = *sum;
    row.constant = ceiling_div(sign * (sum->constant - limit), common);
    for (size_t i = 0; i < row.count; i++)
        row.addends[i].factor /= sign * (int64_t)common;
    IntVariable *x, *y;
    if (as_difference(&row, &x, &y))
        return post_below(store, x, row.constant, y);
    use_layer(store, LAYER_CASES);
    if (!bound_variables_of_row(store, &row))
        return false;
    for (size_t i = 0; i < row.count; i++)
        PUSH_UNDOABLY(store, row.addends[i].variable->watches,
                      (Constraint){.kind = CONSTRAINT_ROW, .index = (uint32_t)store->rows.count});
    PUSH_UNDOABLY(store, store->rows, row);
    if (sum_value(&row) > 0)
        suspect_variable(store, row.addends[0].variable);
    return true;
}

static bool refuse(Store *store, const Sum *sum, Interval interval, bool is_inside) {
    Difference *refused = &store->refused;
    if (as_difference(sum, &refused->x, &refused->y)) {
        refused->interval = (Interval){interval.low - sum->constant, interval.high - sum->constant};
        refused->is_inside = is_inside;
    }
    return halt(store, HALT_NEEDS_CASES);
}

bool post_inside(Store *store, const Sum *sum, Interval interval) {
    Interval range = sum_range(sum);
    if (interval.high < range.low || range.high < interval.low)
        return halt(store, HALT_CONFLICT);
    bool cuts_low = range.low < interval.low, cuts_high = interval.high < range.high;
    if (!cuts_low && !cuts_high)
        return true;
    if (sum->count == 1) {
        Interval values = solve_for_variable(sum, interval);
        return post_at_least(store, sum->addends[0].variable, values.low) &&
               post_at_most(store, sum->addends[0].variable, values.high);
    }
    if (!store->relates_variables)
        return refuse(store, sum, interval, true);
    IntVariable *x, *y;
    if (!as_difference(sum, &x, &y))
        return (!cuts_low || post_row(store, sum, -1, interval.low)) &&
               (!cuts_high || post_row(store, sum, 1, interval.high));
    if (interval.low == interval.high)
        return post_equal(store, x, sum->constant - interval.low, y);
    return (!cuts_low || post_below(store, y, interval.low - sum->constant, x)) &&
           (!cuts_high || post_below(store, x, sum->constant - interval.high, y));
}

bool post_outside(Store *store, const Sum *sum, Interval interval) {
    Interval range = sum_range(sum);
    Interval below = {-WIDE_INFINITY, interval.low - 1}, above = {interval.high + 1, WIDE_INFINITY};
    if (interval.low <= range.low || range.high <= interval.high)
        return post_inside(store, sum, interval.low <= range.low ? above : below);
    if (sum->count == 1) {
        Interval hole = solve_for_variable(sum, interval);
        return hole.low > hole.high || post_hole(store, sum->addends[0].variable, hole);
    }
    if (!store->relates_variables)
        return refuse(store, sum, interval, false);
    IntVariable *x, *y;
    if (interval.low == interval.high && as_difference(sum, &x, &y))
        return post_differs(store, x, sum->constant - interval.low, y);
    bool is_above;
    return pick_side(store, sum_value(sum) > interval.high, &is_above) &&
           post_inside(store, sum, is_above ? above : below);
}

bool post_periodic(Store *store, const Sum *sum, Wide phase, Wide period, Wide length) {
    if (length == 0 || length == period)
        return length == period || halt(store, HALT_CONFLICT);
    Interval range = sum_range(sum);
    /* The allowed runs start at `first`, `first + period`, ...; none before reaches the range. */
    Wide first = range.low - floor_mod(range.low - phase, period);
    if (first + length <= range.low)
        first += period;
    Wide second = first + period;
    if (range.high < second)
        return post_inside(store, sum, (Interval){first, first + length - 1});
    if (range.high < second + period) {
        store->may_wrap = true;
        if (post_inside(store, sum, (Interval){first, second + length - 1}))
            return post_outside(store, sum, (Interval){first + length, second - 1});
        store->refused.x = NULL; /* It would tell only half of the condition. */
        return false;
    }
    if (is_single(sum)) {
        Interval run = solve_for_variable(sum, (Interval){phase, phase + length - 1});
        return post_stride(store, sum->addends[0].variable,
                           (Stride){{-WIDE_INFINITY, WIDE_INFINITY}, run.low, period, length});
    }
    Sum reduced = *sum;
    return sum_reduce(store, &reduced, period, phase) &&
           post_inside(store, &reduced, (Interval){phase, phase + length - 1});
}
