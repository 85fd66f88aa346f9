#include "finitizations/language/values.h"

#include "support/text.h"

#include <inttypes.h>
#include <string.h>

Interval type_limits(const Type *type, unsigned bit_width) {
    Wide span = (Wide)1 << bit_width;
    if (type->kind == TYPE_BOOL)
        return (Interval){0, 1};
    if (type->kind == TYPE_FLOAT) /* The whole numbers that it holds exactly. */
        span = (Wide)1 << (bit_width == 32 ? 25 : 54);
    if (type->is_signed || type->kind == TYPE_FLOAT)
        return (Interval){-span / 2, span / 2 - 1};
    return (Interval){0, span - 1};
}

static int compare_intervals(const void *a, const void *b) {
    Wide x = ((const Interval *)a)->low, y = ((const Interval *)b)->low;
    return (x > y) - (x < y);
}

Values values_of(Interval *intervals, size_t count) {
    if (count > 1)
        qsort(intervals, count, sizeof *intervals, compare_intervals);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (intervals[i].low > intervals[i].high)
            continue;
        if (!kept || intervals[i].low > intervals[kept - 1].high + 1)
            intervals[kept++] = intervals[i];
        else if (intervals[i].high > intervals[kept - 1].high)
            intervals[kept - 1].high = intervals[i].high;
    }
    return (Values){intervals, kept};
}

Values values_between(Wide low, Wide high, Arena *arena) {
    return values_of(arena_copy(arena, &(Interval){low, high}, 1, sizeof(Interval)), 1);
}

Values values_intersect(Values a, Values b, Arena *arena) {
    Interval *common = arena_new(arena, a.count + b.count, sizeof *common);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        Interval x = a.items[i], y = b.items[j];
        common[count++] =
            (Interval){x.low > y.low ? x.low : y.low, x.high < y.high ? x.high : y.high};
        if (x.high < y.high)
            i++;
        else
            j++;
    }
    return values_of(common, count);
}

Values values_without(Values a, Values b, Arena *arena) {
    const Wide beyond = (Wide)1 << 100;
    Interval *gaps = arena_new(arena, b.count + 1, sizeof *gaps);
    for (size_t i = 0; i <= b.count; i++)
        gaps[i] = (Interval){i ? b.items[i - 1].high + 1 : -beyond,
                             i < b.count ? b.items[i].low - 1 : beyond};
    return values_intersect(a, (Values){gaps, b.count + 1}, arena);
}

Wide values_count(Values values) {
    Wide count = 0;
    for (size_t i = 0; i < values.count; i++)
        count += values.items[i].high - values.items[i].low + 1;
    return count;
}

Wide values_at(Values values, Wide position) {
    const Interval *interval = values.items;
    for (; position > interval->high - interval->low; interval++)
        position -= interval->high - interval->low + 1;
    return interval->low + position;
}

static void print_value(FILE *stream, const char *before, Wide value) {
    fprintf(stream, "%s%s%" PRIu64, before, value < 0 ? "-" : "",
            (uint64_t)(value < 0 ? -value : value));
}

/* The distance between the values, if there are several and it is always the same; else 0. */
static Wide common_step(Values values) {
    Wide step = values.count > 2 ? values.items[1].low - values.items[0].low : 0;
    for (size_t i = 0; step && i < values.count; i++)
        if (values.items[i].low != values.items[i].high ||
            values.items[i].low != values.items[0].low + (Wide)i * step)
            return 0;
    return step;
}

const char *values_text(Values values, Arena *arena) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    Wide step = common_step(values);
    if (step) {
        print_value(stream, "", values.items[0].low);
        print_value(stream, " .. ", values.items[values.count - 1].low);
        print_value(stream, " step ", step);
    }
    for (size_t i = 0; !step && i < values.count; i++) {
        print_value(stream, i ? " | " : "", values.items[i].low);
        if (values.items[i].high > values.items[i].low)
            print_value(stream, " .. ", values.items[i].high);
    }
    if (!values.count)
        fputs("nothing", stream);
    return arena_adopt(arena, text_close(&text));
}

uint64_t float_bits(double real, unsigned bit_width) {
    float narrow = (float)real;
    uint64_t bits = 0;
    memcpy(&bits, bit_width == 32 ? (const void *)&narrow : &real, bit_width / 8);
    return bits;
}

uint64_t value_bits(Wide value, const Type *type, unsigned bit_width) {
    return type->kind == TYPE_FLOAT ? float_bits((double)(int64_t)value, bit_width)
                                    : (uint64_t)value & width_mask(bit_width);
}

Term values_variable(Values values, const Type *type, unsigned bit_width, Terms *terms) {
    STACK(Interval) patterns = {0};
    for (size_t i = 0; i < values.count; i++) {
        Interval interval = values.items[i];
        for (Wide low = interval.low, high = 0; low <= interval.high; low = high + 1) {
            high = low < 0 && interval.high >= 0 ? -1 : interval.high;
            if (type->kind == TYPE_FLOAT)
                high = low;
            PUSH(patterns,
                 (Interval){value_bits(low, type, bit_width), value_bits(high, type, bit_width)});
        }
    }
    Values bits = values_of(patterns.items, patterns.count);
    Range *ranges = xcalloc(bits.count, sizeof *ranges);
    for (size_t i = 0; i < bits.count; i++)
        ranges[i] = (Range){(uint64_t)bits.items[i].low, (uint64_t)bits.items[i].high, 1};
    uint64_t step = (uint64_t)common_step(bits);
    if (step)
        ranges[0] = (Range){ranges[0].low, ranges[bits.count - 1].high, step};
    Term variable = term_variable(terms, bit_width, ranges, step ? 1 : bits.count);
    free(ranges);
    STACK_FREE(patterns);
    return variable;
}
