/* Finds the next member of a set by jumping over holes and over the gaps of strides in turn.
 * Strides repeat with their common period, so if they alone exclude one whole period, they exclude
 * all of the stretch in which they apply, and the search jumps to its end. */
#include "solver/path/value_set.h"
#include "support/tuning.h"

#include <assert.h>
#include <string.h>

size_t value_set_find_hole(const ValueSet *set, Wide value) {
    size_t first = 0, end = set->holes.count;
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (set->holes.items[middle].high < value)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

void value_set_insert_hole(ValueSet *set, size_t index, Interval hole) {
    assert(hole.low <= hole.high && (index == 0 || set->holes.items[index - 1].high < hole.low) &&
           (index == set->holes.count || hole.high < set->holes.items[index].low));
    STACK_RESERVE(set->holes, set->holes.count + 1);
    Interval *place = &set->holes.items[index];
    memmove(place + 1, place, (set->holes.count++ - index) * sizeof *place);
    *place = hole;
}

void value_set_remove_hole(ValueSet *set, size_t index) {
    Interval *place = &set->holes.items[index];
    memmove(place, place + 1, (--set->holes.count - index) * sizeof *place);
}

static bool interval_contains(Interval interval, Wide value) {
    return interval.low <= value && value <= interval.high;
}

static Wide just_past(Interval interval, Direction direction) {
    return direction == UPWARD ? interval.high + 1 : interval.low - 1;
}

static Wide skip_holes(const ValueSet *set, Wide value, Direction direction) {
    for (size_t i = value_set_find_hole(set, value);
         i < set->holes.count && interval_contains(set->holes.items[i], value);
         i += (size_t)direction)
        value = just_past(set->holes.items[i], direction);
    return value;
}

/* Strides that share a bit count as one, which only makes their common period longer. */
static uint64_t stride_bit(const ValueSet *set, const Stride *stride) {
    return (uint64_t)1 << (stride - set->strides.items) % 64;
}

static Wide skip_strides(const ValueSet *set, Wide value, Direction direction, uint64_t *used) {
    FOR_EACH (stride, set->strides) {
        if (!interval_contains(stride->window, value))
            continue;
        Wide place = floor_mod(value - stride->phase, stride->period);
        if (place < stride->length)
            continue;
        *used |= stride_bit(set, stride);
        value = direction == UPWARD
                    ? MIN(value + stride->period - place, stride->window.high + 1)
                    : MAX(value - place + stride->length - 1, stride->window.low - 1);
    }
    return value;
}

/* The stretch around `value` in which the same used strides apply, and their common period. */
static Interval uniform_stretch(const ValueSet *set, Wide value, uint64_t used, Wide *period) {
    Interval stretch = {set->low, set->high};
    *period = 1;
    FOR_EACH (stride, set->strides) {
        if (!(used & stride_bit(set, stride)))
            continue;
        Interval window = stride->window;
        if (window.high < value) {
            window = (Interval){window.high + 1, WIDE_INFINITY};
        } else if (window.low > value) {
            window = (Interval){-WIDE_INFINITY, window.low - 1};
        } else if (__builtin_mul_overflow(*period / wide_gcd(*period, stride->period),
                                          stride->period, period)) {
            *period = WIDE_INFINITY;
        }
        stretch = (Interval){MAX(stretch.low, window.low), MIN(stretch.high, window.high)};
    }
    return stretch;
}

Wide value_set_seek_past_gaps(const ValueSet *set, Wide from, Direction direction) {
    Wide value = from, anchor = from; /* Strides alone have excluded everything since the anchor. */
    uint64_t used = 0;
    for (uint64_t round = 0; round < tuning.seek_rounds; round++) {
        Wide past_holes = set->holes.count ? skip_holes(set, value, direction) : value;
        if (past_holes != value)
            anchor = past_holes;
        value = skip_strides(set, past_holes, direction, &used);
        if (value == past_holes || value < set->low || value > set->high ||
            (set->strides.count == 1 && set->holes.count == 0))
            return value;
        if (round == 0)
            continue;
        Wide period;
        Interval stretch = uniform_stretch(set, anchor, used, &period);
        if (!interval_contains(stretch, value))
            anchor = value;
        else if (wide_abs(value - anchor) >= period)
            anchor = value = just_past(stretch, direction);
    }
    return SEEK_GAVE_UP;
}

bool value_set_contains(const ValueSet *set, Wide value) {
    uint64_t used = 0;
    return set->low <= value && value <= set->high && skip_holes(set, value, UPWARD) == value &&
           skip_strides(set, value, UPWARD, &used) == value;
}

int32_t value_set_step(const ValueSet *set) {
    enum { MOST_STEP = 1 << 21 };
    int32_t step = 1;
    FOR_EACH (stride, set->strides)
        if (stride->length == 1 && stride->period > step && stride->period <= MOST_STEP &&
            stride->window.low <= set->low && set->high <= stride->window.high)
            step = (int32_t)stride->period;
    return step;
}
