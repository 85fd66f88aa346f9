#include "machine/terms/packing.h"
#include "tests/support/random_terms.h"
#include "tests/support/suite.h"

static TermSource source;
static Terms *terms;

static void begin(void) {
    terms = terms_new();
    source = (TermSource){.terms = terms};
}

static void end(void) {
    terms_free(terms);
}

static uint64_t sample_value(void *sample, Term variable) {
    return source.variables[term_node(terms, variable)->value].values[*(int *)sample];
}

static Term sample_constant(void *sample, Term variable) {
    return term_constant(terms, term_node(terms, variable)->width, sample_value(sample, variable));
}

static VariableLabel letter(void *context, Term variable) {
    (void)context;
    return (VariableLabel){xformat("%c", 'a' + (int)term_node(terms, variable)->value), true};
}

static bool agrees_with_samples(const Expression *expression) {
    TermNode node = *term_node(terms, expression->term);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        uint64_t value = expression->values[i];
        int64_t signed_value = as_signed(value, node.width);
        if (term_evaluate(terms, expression->term, sample_value, &i) != value ||
            value < node.least || value > node.most || signed_value < node.signed_least ||
            signed_value > node.signed_most)
            return false;
    }
    int first = 0;
    return term_substitute(terms, expression->term, sample_constant, &first) ==
           term_constant(terms, expression->width, expression->values[0]);
}

START_TEST(simplifying_keeps_values_and_bounds_hold) {
    static const unsigned widths[] = {1, 3, 8, 8, 16, 32, 64};
    for (unsigned seed = 0; seed < test_rounds(600); seed++) {
        end();
        begin();
        source.state = seed;
        for (int i = 0; i < 3; i++)
            draw_variable(&source, widths[draw_below(&source, COUNT_OF(widths))]);
        for (unsigned i = 0; i < 200; i++) {
            Expression drawn = i % 2 ? draw_condition(&source, i % 5)
                                     : draw_expression(&source, widths[i % 7], i % 5);
            if (!agrees_with_samples(&drawn))
                ck_abort_msg("seed %u, %u: %s", seed, i, term_format(terms, drawn.term, letter, 0));
        }
    }
}

/* Totals of counts, of words that differ in a bit, are too rare among random terms. */
START_TEST(counts_of_changed_words_keep_their_values) {
    for (unsigned seed = 0; seed < test_rounds(2000); seed++) {
        end();
        begin();
        source.state = seed;
        unsigned width = 8U << seed % 4, narrow = 8U << draw_below(&source, 1 + seed % 4);
        Term word = draw_variable(&source, width), other = draw_variable(&source, width);
        Term place = term_binary(terms, OP_AND, draw_variable(&source, width),
                                 term_constant(terms, width, 2 * width - 1));
        Term ones = term_constant(terms, width, UINT64_MAX),
             bit = term_binary(terms, OP_SHL, term_constant(terms, width, 1), place);
        Term run = term_binary(terms, OP_SHL, term_constant(terms, width, 7), place);
        Term changes[] = {bit, term_binary(terms, OP_XOR, bit, ones),
                          term_binary(terms, OP_ADD, word, ones), run,
                          term_binary(terms, OP_XOR, run, ones)};
        Term changed = term_binary(terms, OP_AND + draw_below(&source, 3), word,
                                   changes[draw_below(&source, COUNT_OF(changes))]);
        Term step = term_constant(terms, width, draw_below(&source, 3) - 1),
             rest = term_binary(terms, OP_COUNT_ONES, other, other);
        Term before =
            term_binary(terms, OP_ADD, term_binary(terms, OP_COUNT_ONES, word, word), rest);
        Term after =
            term_binary(terms, OP_ADD, rest, term_binary(terms, OP_COUNT_ONES, changed, changed));
        Term stepped = term_extract(terms, term_binary(terms, OP_ADD, before, step), 0, narrow);
        Term is_same = term_binary(terms, OP_EQ, term_extend(terms, stepped, width, false), after);
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            uint64_t total = __builtin_popcountll(term_evaluate(terms, changed, sample_value, &i)) +
                             __builtin_popcountll(source.variables[1].values[i]);
            ck_assert_uint_eq(term_evaluate(terms, after, sample_value, &i), total);
            ck_assert_uint_eq(term_evaluate(terms, is_same, sample_value, &i),
                              term_evaluate(terms, stepped, sample_value, &i) == total);
        }
    }
}

/* Two stores have the variables and the first expression in common, as after a fork. */
static void begin_like_a_fork(unsigned seed) {
    end();
    begin();
    source.state = seed;
    for (int i = 0; i < 3; i++)
        draw_variable(&source, 8U << i);
    draw_expression(&source, 16, 3);
}

START_TEST(packed_terms_keep_their_values_in_another_store) {
    for (unsigned seed = 0; seed < test_rounds(300); seed++) {
        begin_like_a_fork(seed);
        size_t common = terms->nodes.count;
        Expression drawn[] = {draw_condition(&source, 4), draw_expression(&source, 32, 4)};
        Term roots[] = {drawn[0].term, drawn[1].term, term_variable(terms, 8, NULL, 0)};
        ValueList words = {0};
        ck_assert(!terms_pack(terms, common, roots, 3, &words) && !words.count);
        ck_assert(terms_pack(terms, common, roots, 2, &words));
        begin_like_a_fork(seed);
        draw_expression(&source, 64, 4);
        TermList unpacked = {0};
        ck_assert(terms_unpack(terms, words.items, &unpacked) == words.items + words.count);
        ck_assert_uint_eq(unpacked.count, 2);
        for (size_t i = 0; i < 2; i++) {
            drawn[i].term = unpacked.items[i];
            ck_assert_msg(agrees_with_samples(&drawn[i]), "seed %u", seed);
        }
        STACK_FREE(words);
        STACK_FREE(unpacked);
    }
}

static Term with(Operator op, Term a, uint64_t constant) {
    return term_binary(terms, op, a, term_constant(terms, term_node(terms, a)->width, constant));
}

START_TEST(equivalent_spellings_are_one_term) {
    Term x = term_variable(terms, 32, NULL, 0), wide = term_extend(terms, x, 64, true);
    ck_assert_uint_eq(with(OP_SUB, with(OP_ADD, x, 1), 1), x);
    ck_assert_uint_eq(with(OP_EQ, with(OP_ADD, x, 1), 6), with(OP_EQ, x, 5));
    ck_assert_uint_eq(with(OP_EQ, wide, -5), with(OP_EQ, x, -5));
    ck_assert_uint_eq(with(OP_UREM, x, 16), with(OP_AND, x, 15));
    ck_assert_uint_eq(with(OP_ULT, term_extend(terms, with(OP_AND, x, 15), 64, true), 16),
                      term_constant(terms, 1, 1));
    Term copied = term_extract(terms, x, 0, 8);
    for (unsigned bit = 8; bit < 32; bit += 8)
        copied = term_concat(terms, term_extract(terms, x, bit, 8), copied);
    ck_assert_uint_eq(copied, x);
}

static uint64_t octal_digit(void *digits, Term variable) {
    return *(unsigned *)digits >> 3 * term_node(terms, variable)->value & 7;
}

START_TEST(a_three_way_comparison_becomes_a_plain_one) {
    Term x = term_variable(terms, 3, NULL, 0), y = term_variable(terms, 3, NULL, 0);
    for (unsigned form = 0; form < 2 * 3 * 2 * 5; form++) {
        Operator less = OP_ULT + form % 2, test = OP_EQ + form / 2 % 3;
        bool is_first = form / 6 % 2;
        uint64_t constant = (form / 12 - 2) & 0xff;
        Term sign =
            term_binary(terms, OP_SUB, term_extend(terms, term_binary(terms, less, y, x), 8, false),
                        term_extend(terms, term_binary(terms, less, x, y), 8, false));
        Term limit = term_constant(terms, 8, constant);
        Term condition = term_binary(terms, test, is_first ? sign : limit, is_first ? limit : sign);
        ck_assert_uint_le(term_node(terms, condition)->size, 4);
        for (unsigned digits = 0; digits < 64; digits++) {
            uint64_t value = term_evaluate(terms, sign, octal_digit, &digits);
            ck_assert_uint_eq(
                term_evaluate(terms, condition, octal_digit, &digits),
                operator_apply(test, 8, is_first ? value : constant, is_first ? constant : value));
        }
    }
}
END_TEST

START_TEST(a_bool_has_one_atom) {
    Term flag = term_variable(terms, 8, &(Range){0, 1, 1}, 1), is_clear = with(OP_EQ, flag, 0);
    Term bit = term_extract(terms, flag, 0, 1), promoted = term_extend(terms, bit, 32, false);
    ck_assert_uint_eq(term_not(terms, bit), is_clear);
    ck_assert_uint_eq(with(OP_EQ, promoted, 1), bit);
    ck_assert_uint_eq(with(OP_EQ, with(OP_XOR, promoted, 1), 1), is_clear);
    ck_assert_uint_eq(term_extend(terms, bit, 8, false), flag);
}

static uint64_t three(void *context, Term variable) {
    (void)context, (void)variable;
    return 3;
}

static void count_visit(void *count, Term variable) {
    (void)variable;
    ++*(int *)count;
}

START_TEST(deep_shared_terms_are_walked_once) {
    Term x = term_variable(terms, 64, NULL, 0), term = x;
    uint64_t expected = 3;
    for (int i = 0; i < 200000; i++) {
        term = term_binary(terms, OP_XOR, term_binary(terms, OP_MUL, term, term), x);
        expected = expected * expected ^ 3;
    }
    ck_assert_uint_eq(term_evaluate(terms, term, three, NULL), expected);
    int visits = 0;
    term_visit_variables(terms, term, count_visit, &visits);
    ck_assert_int_eq(visits, 1);
    char *text = term_format(terms, term, letter, NULL);
    ck_assert_uint_lt(strlen(text), 4000);
    free(text);
}

static void note_visit(void *visits, Term variable) {
    ((int *)visits)[term_node(terms, variable)->value]++;
}

/* Large parts with one variable are remembered from one walk to the next. */
START_TEST(large_parts_follow_their_variables) {
    for (unsigned seed = 0; seed < test_rounds(20); seed++) {
        end();
        begin();
        source.state = seed;
        Expression whole = {term_constant(terms, 32, 0), 32, {0}};
        for (int v = 0; v < 3; v++) {
            Term key = draw_variable(&source, 32);
            Expression part = source.variables[v];
            for (int round = 0; round < 6; round++) {
                part.term = term_binary(terms, OP_ADD,
                                        term_binary(terms, OP_MUL, part.term, part.term), key);
                for (int i = 0; i < SAMPLE_COUNT; i++)
                    part.values[i] =
                        (uint32_t)(part.values[i] * part.values[i] + source.variables[v].values[i]);
            }
            whole.term = term_binary(terms, OP_XOR, whole.term, part.term);
            for (int i = 0; i < SAMPLE_COUNT; i++)
                whole.values[i] ^= part.values[i];
            ck_assert(agrees_with_samples(&part) && agrees_with_samples(&whole));
        }
    }
}

START_TEST(variables_are_visited_once_each) {
    Term x = term_variable(terms, 64, NULL, 0), y = term_variable(terms, 64, NULL, 0), term = x;
    for (int i = 0; i < 20; i++) {
        term = term_binary(terms, OP_XOR, term_binary(terms, OP_MUL, term, term), i == 10 ? y : x);
        int visits[2] = {0};
        term_visit_variables(terms, term, note_visit, visits);
        ck_assert(visits[0] == 1 && visits[1] == (i >= 10));
    }
}

START_TEST(a_long_conjunction_survives_a_flag) {
    Term all = term_constant(terms, 1, true);
    for (int i = 0; i < 200; i++) {
        all = term_binary(terms, OP_AND, all, with(OP_ULT, term_variable(terms, 32, NULL, 0), 9));
        ck_assert_uint_eq(with(OP_EQ, term_extend(terms, all, 8, false), 0), term_not(terms, all));
    }
}

START_TEST(text_reads_like_c) {
    Term a = term_variable(terms, 32, NULL, 0), b = term_variable(terms, 32, NULL, 0);
    Term shown[] = {term_not(terms, term_binary(terms, OP_SLT, with(OP_SUB, a, 1), b)),
                    with(OP_EQ, with(OP_AND, a, 15), 12), with(OP_ULT, b, 7)};
    const char *expected[] = {"a - 1 >= b", "(a & 0xf) == 12", "(unsigned)b < 7"};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        char *text = term_format(terms, shown[i], letter, NULL);
        ck_assert_str_eq(text, expected[i]);
        free(text);
    }
}

static uint64_t byte_of_pair(void *pair, Term variable) {
    return *(unsigned *)pair >> 8 * term_node(terms, variable)->value;
}

START_TEST(tests_for_a_wrapped_product_get_one_spelling) {
    Term a = term_variable(terms, 8, NULL, 0), b = term_variable(terms, 8, NULL, 0);
    Term most = term_constant(terms, 8, UINT8_MAX);
    Term is_zero = term_binary(terms, OP_EQ, b, term_constant(terms, 8, 0));
    Term at_least_one = term_binary(terms, OP_OR, b, term_extend(terms, is_zero, 8, false));
    Term wraps = term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, a), b);
    ck_assert_uint_eq(term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, b), a), wraps);
    ck_assert_uint_eq(
        term_binary(terms, OP_ULT, term_binary(terms, OP_UDIV, most, at_least_one), a), wraps);
    Term survives = term_binary(terms, OP_EQ, b,
                                term_binary(terms, OP_UDIV, term_binary(terms, OP_MUL, a, b), a));
    for (unsigned pair = 0; pair <= UINT16_MAX; pair++) {
        unsigned x = pair % 256, y = pair / 256;
        if (term_evaluate(terms, wraps, byte_of_pair, &pair) != (x * y > UINT8_MAX) ||
            term_evaluate(terms, survives, byte_of_pair, &pair) !=
                (operator_apply(OP_UDIV, 8, x * y % 256, x) == y))
            ck_abort_msg("%u * %u", x, y);
    }
}

START_TEST(absolute_values_are_compared) {
    Term n = term_variable(terms, 8, NULL, 0);
    Term sign = term_binary(terms, OP_ASHR, n, term_constant(terms, 8, 7)),
         flipped = term_binary(terms, OP_XOR, n, sign);
    Term size = term_binary(terms, OP_SUB, flipped, sign),
         overflows = term_binary(terms, OP_SUB_OVERFLOWS, flipped, sign);
    for (unsigned pair = 0; pair <= UINT16_MAX; pair++) {
        Term is_small = term_binary(terms, OP_SLT, size, term_constant(terms, 8, pair / 256));
        if (term_evaluate(terms, is_small, byte_of_pair, &pair) !=
                ((int8_t)abs((int8_t)pair) < (int8_t)(pair / 256)) ||
            term_evaluate(terms, overflows, byte_of_pair, &pair) != ((int8_t)pair == INT8_MIN))
            ck_abort_msg("%u", pair);
    }
}

static uint64_t listed_value(void *values, Term variable) {
    return ((const uint64_t *)values)[term_node(terms, variable)->value];
}

static Term with_word(Operator op, Term a, uint64_t constant) {
    return term_binary(terms, op, a, term_constant(terms, 64, constant));
}

START_TEST(bytes_that_equal_a_hash_are_marked) {
    const uint64_t ones = 0x0101010101010101, factor = 0x9e3779b97f4a7c15;
    Term group = term_variable(terms, 64, NULL, 0), key = term_variable(terms, 64, NULL, 0);
    Term tag = with_word(OP_LSHR, with_word(OP_MUL, key, factor), 57);
    Term x = term_binary(terms, OP_XOR, group, with_word(OP_MUL, tag, ones));
    Term marks = with_word(
        OP_AND,
        term_binary(terms, OP_AND, with_word(OP_SUB, x, ones), with_word(OP_XOR, x, UINT64_MAX)),
        ones << 7);
    ck_assert_int_eq(term_node(terms, marks)->kind, TERM_CONCAT);
    for (unsigned round = 0; round < test_rounds(5000); round++) {
        uint64_t plain = 0, values[] = {0, draw_below(&source, UINT64_MAX)};
        for (int i = 0; i < 8; i++)
            plain = plain << 8 | draw_below(&source, draw_below(&source, 4) ? 3 : 256);
        values[0] = plain ^ (values[1] * factor >> 57) * ones;
        if (term_evaluate(terms, marks, listed_value, values) !=
            ((plain - ones) & ~plain & ones << 7))
            ck_abort_msg("round %u", round);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, simplifying_keeps_values_and_bounds_hold);
    tcase_add_test(tests, counts_of_changed_words_keep_their_values);
    tcase_add_test(tests, equivalent_spellings_are_one_term);
    tcase_add_test(tests, a_three_way_comparison_becomes_a_plain_one);
    tcase_add_test(tests, a_bool_has_one_atom);
    tcase_add_test(tests, deep_shared_terms_are_walked_once);
    tcase_add_test(tests, large_parts_follow_their_variables);
    tcase_add_test(tests, variables_are_visited_once_each);
    tcase_add_test(tests, a_long_conjunction_survives_a_flag);
    tcase_add_test(tests, text_reads_like_c);
    tcase_add_test(tests, packed_terms_keep_their_values_in_another_store);
    tcase_add_test(tests, tests_for_a_wrapped_product_get_one_spelling);
    tcase_add_test(tests, absolute_values_are_compared);
    tcase_add_test(tests, bytes_that_equal_a_hash_are_marked);
}
