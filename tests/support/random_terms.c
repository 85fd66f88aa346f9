#include "tests/support/random_terms.h"

#define EACH_SAMPLE(i) for (int i = 0; i < SAMPLE_COUNT; i++)

static uint64_t draw_bits(TermSource *source) {
    uint64_t bits = source->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return bits ^ bits >> 32;
}

uint64_t draw_below(TermSource *source, uint64_t limit) {
    return draw_bits(source) % limit;
}

uint64_t draw_number(TermSource *source, unsigned width) {
    uint64_t power = (uint64_t)1 << draw_below(source, width);
    uint64_t kinds[] = {draw_below(source, 4),
                        draw_below(source, 17),
                        0 - draw_below(source, 5),
                        power,
                        power - 1,
                        (width_mask(width) >> 1) + draw_below(source, 4) - 1,
                        draw_bits(source)};
    return kinds[draw_below(source, COUNT_OF(kinds))] & width_mask(width);
}

static size_t draw_domain(TermSource *source, unsigned width, Range ranges[2]) {
    uint64_t mask = width_mask(width), low = draw_number(source, width);
    uint64_t step = 1 + draw_below(source, 5), small = draw_below(source, 16) & mask >> 1;
    ranges[0] = (Range){0, mask, 1};
    switch (draw_below(source, 7)) {
    case 0:
        ranges[0].high = 1;
        return 1;
    case 1:
        ranges[0].high = small;
        return 1;
    case 2:
        ranges[0].high = small;
        ranges[1] = (Range){mask - (draw_below(source, 4) & mask >> 1), mask, 1};
        return 2;
    case 3:
        ranges[0] = (Range){low, low + (mask - low) / step / (1 + small) * step, step};
        return 1;
    default:
        return 1;
    }
}

Term draw_variable(TermSource *source, unsigned width) {
    Range ranges[2];
    size_t count = draw_domain(source, width, ranges);
    Expression *variable = &source->variables[source->variable_count++];
    *variable = (Expression){term_variable(source->terms, width, ranges, count), width, {0}};
    EACH_SAMPLE(i) {
        Range range = ranges[draw_below(source, count)];
        uint64_t steps = (range.high - range.low) / range.step, taken = draw_number(source, width);
        variable->values[i] =
            range.low + range.step * (taken > steps ? taken % (steps + 1) : taken);
    }
    return variable->term;
}

bool is_in_domain(const TermVariable *variable, uint64_t value) {
    for (size_t i = 0; i < variable->range_count; i++) {
        Range range = variable->ranges[i];
        if (range.low <= value && value <= range.high && (value - range.low) % range.step == 0)
            return true;
    }
    return false;
}

static Expression draw_constant(TermSource *source, unsigned width) {
    uint64_t value = draw_number(source, width);
    Expression result = {term_constant(source->terms, width, value), width, {0}};
    EACH_SAMPLE(i) result.values[i] = value;
    return result;
}

static Expression extract(TermSource *source, Expression a, unsigned low_bit, unsigned width) {
    Expression result = {term_extract(source->terms, a.term, low_bit, width), width, {0}};
    EACH_SAMPLE(i) result.values[i] = a.values[i] >> low_bit & width_mask(width);
    return result;
}

static Expression resize(TermSource *source, Expression a, unsigned width) {
    if (width <= a.width)
        return extract(source, a,
                       draw_below(source, 3) ? 0 : draw_below(source, a.width - width + 1), width);
    bool is_signed = draw_below(source, 2);
    Expression result = {term_extend(source->terms, a.term, width, is_signed), width, {0}};
    EACH_SAMPLE(i)
    result.values[i] =
        is_signed ? as_signed(a.values[i], a.width) & width_mask(width) : a.values[i];
    return result;
}

static Expression concat(TermSource *source, Expression high, Expression low) {
    Expression result = {
        term_concat(source->terms, high.term, low.term), high.width + low.width, {0}};
    EACH_SAMPLE(i) result.values[i] = high.values[i] << low.width | low.values[i];
    return result;
}

static Expression draw_concat(TermSource *source, unsigned width, unsigned depth) {
    unsigned seam = 1 + draw_below(source, width - 1);
    Expression whole = draw_expression(source, width, depth);
    Expression low = draw_below(source, 2) ? extract(source, whole, 0, seam)
                                           : draw_expression(source, seam, depth);
    return concat(source, extract(source, whole, seam, width - seam), low);
}

static Expression draw_binary(TermSource *source, Operator op, unsigned width, unsigned depth) {
    bool is_linear = op <= OP_SUB || width == 1 || (operator_is_test(op) && op != OP_MUL_OVERFLOWS);
    Expression a = draw_expression(source, width, depth);
    Expression b = draw_below(source, 2) || (source->is_tame && !is_linear)
                       ? draw_constant(source, width)
                       : draw_expression(source, width, depth);
    if ((is_linear || !source->is_tame) && draw_below(source, 4) == 0) {
        Expression first = a;
        a = b;
        b = first;
    }
    Expression result = {
        term_binary(source->terms, op, a.term, b.term), operator_is_test(op) ? 1 : width, {0}};
    EACH_SAMPLE(i) result.values[i] = operator_apply(op, width, a.values[i], b.values[i]);
    return result;
}

static Expression draw_ite(TermSource *source, unsigned width, unsigned depth) {
    Expression test = draw_condition(source, depth), a = draw_expression(source, width, depth);
    Expression b = draw_expression(source, width, depth);
    Expression result = {term_ite(source->terms, test.term, a.term, b.term), width, {0}};
    EACH_SAMPLE(i) result.values[i] = test.values[i] ? a.values[i] : b.values[i];
    return result;
}

static unsigned draw_width(TermSource *source) {
    static const unsigned widths[] = {1, 8, 16, 32, 64};
    return draw_below(source, 4)
               ? source->variables[draw_below(source, source->variable_count)].width
               : widths[draw_below(source, COUNT_OF(widths))];
}

Expression draw_expression(TermSource *source, unsigned width, unsigned depth) {
    if (depth == 0 || draw_below(source, 4) == 0)
        return draw_below(source, 8) == 0
                   ? draw_constant(source, width)
                   : resize(source, source->variables[draw_below(source, source->variable_count)],
                            width);
    if (width == 1 && draw_below(source, 2))
        return draw_condition(source, depth - 1);
    switch (draw_below(source, 12)) {
    case 0:
    case 1:
        return resize(source, draw_expression(source, draw_width(source), depth - 1), width);
    case 2:
        return draw_ite(source, width, depth - 1);
    case 3:
        return width > 1 ? draw_concat(source, width, depth - 1) : draw_condition(source, 0);
    case 4:
    case 5:
    case 6:
        return draw_binary(source, draw_below(source, 2) ? OP_ADD : OP_SUB, width, depth - 1);
    default:
        return draw_binary(source, draw_below(source, OP_EQ), width, depth - 1);
    }
}

Expression draw_condition(TermSource *source, unsigned depth) {
    Operator op = OP_EQ + draw_below(source, draw_below(source, 4) ? 3 : OPERATOR_COUNT - OP_EQ);
    Expression result = depth && draw_below(source, 8) == 0
                            ? draw_binary(source, OP_AND + draw_below(source, 3), 1, depth)
                            : draw_binary(source, op, draw_width(source), depth);
    if (draw_below(source, 2)) {
        result.term = term_not(source->terms, result.term);
        EACH_SAMPLE(i) result.values[i] ^= 1;
    }
    return result;
}

unsigned test_rounds(unsigned usual) {
    const char *effort = getenv("LAZYHEAP_TEST_EFFORT");
    return usual * (effort ? strtoul(effort, NULL, 10) : 1);
}

unsigned test_first_seed(void) {
    const char *seed = getenv("LAZYHEAP_TEST_SEED");
    return seed ? (unsigned)strtoul(seed, NULL, 10) : 1;
}
