/* The conditions of data structures: each tree of decisions has a known number of leaves, and
 * none may reach Z3. */
#include "solver/path/path_solver.h"
#include "support/stop.h"
#include "tests/support/suite.h"

#include <unistd.h>

static Terms *terms;
static PathSolver *solver;
static PathStatistics statistics;
static const unsigned widths[] = {8, 16, 32, 64};

static void begin(void) {
    terms = terms_new();
    statistics = (PathStatistics){0};
    solver = path_solver_new(terms, PATH_MODE_DEFAULT, &statistics);
}

static void end(void) {
    path_solver_free(solver);
    terms_free(terms);
}

static Term free_variable(unsigned width) {
    return term_variable(terms, width, NULL, 0);
}

static Term bounded(uint64_t low, uint64_t high) {
    return term_variable(terms, 32, &(Range){low, high, 1}, 1);
}

static Term apply(Operator op, Term a, Term b) {
    return term_binary(terms, op, a, b);
}

static Term with(Operator op, Term a, uint64_t constant) {
    return apply(op, a, term_constant(terms, term_node(terms, a)->width, constant));
}

static Term no(Term condition) {
    return term_not(terms, condition);
}

static void assume(Term condition) {
    ck_assert_int_eq(path_try(solver, condition), ANSWER_YES);
}

static void refute(Term condition) {
    ck_assert_int_eq(path_check(solver, condition), ANSWER_NO);
}

static void expect_no_z3(void) {
    ck_assert_uint_eq(statistics.decided[LAYER_Z3], 0);
}

static unsigned count_leaves(const Term conditions[], size_t count) {
    if (count == 0)
        return 1;
    Answer answers[2];
    path_check_both(solver, *conditions, answers);
    unsigned leaves = 0;
    PathMark mark = path_mark(solver);
    for (int side = 0; side < 2; side++)
        if (answers[side] == ANSWER_YES) {
            path_fix(solver, *conditions, side);
            leaves += count_leaves(conditions + 1, count - 1);
            path_undo(solver, mark);
        }
    return leaves;
}

/* Decides `==`, and `order` too unless it is OP_EQ, for each pair. */
static unsigned count_arrangements(const Term keys[], size_t count, Operator order) {
    Term conditions[100];
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            conditions[used++] = apply(OP_EQ, keys[i], keys[j]);
            conditions[used++] = apply(order, keys[i], keys[j]);
        }
    return count_leaves(conditions, used);
}

START_TEST(free_keys_have_every_weak_order) {
    unsigned width = widths[_i / 2];
    bool is_signed = _i % 2;
    Term keys[5], promoted[5];
    for (size_t i = 0; i < 5; i++) {
        keys[i] = free_variable(width);
        promoted[i] = term_extend(terms, keys[i], 64, is_signed);
    }
    ck_assert_uint_eq(count_arrangements(keys, 5, is_signed ? OP_SLT : OP_ULT), 541);
    ck_assert_uint_eq(count_arrangements(promoted, 5, is_signed ? OP_SLT : OP_ULT), 541);
    ck_assert_uint_eq(count_arrangements(keys, 5, OP_EQ), 52);
    expect_no_z3();
}

START_TEST(few_values_allow_few_classes) {
    Term keys[8];
    for (size_t i = 0; i < 8; i++)
        keys[i] = bounded(0, 4);
    /* Stirling numbers: S(8,1) + ... + S(8,5), and the same for 6 keys with the classes ordered. */
    ck_assert_uint_eq(count_arrangements(keys, 8, OP_EQ), 1 + 127 + 966 + 1701 + 1050);
    ck_assert_uint_eq(count_arrangements(keys, 6, OP_SLT),
                      1 + 31 * 2 + 90 * 6 + 65 * 24 + 15 * 120);
    expect_no_z3();
}

START_TEST(pigeons_outnumber_holes) {
    enum { HOLES = 16 };
    Term keys[HOLES + 1];
    for (size_t i = 0; i <= HOLES; i++) {
        keys[i] = bounded(0, HOLES - 1);
        for (size_t j = 0; j < i; j++)
            (j == HOLES - 1 ? refute : assume)(no(apply(OP_EQ, keys[i], keys[j])));
    }
    expect_no_z3();
}

START_TEST(equal_keys_share_a_bucket) {
    Term key = free_variable(widths[_i]), hash = free_variable(widths[_i]);
    Term other = free_variable(widths[_i]);
    assume(with(OP_EQ, with(OP_AND, key, 15), 3));
    assume(with(OP_EQ, with(OP_SREM, other, 8), -4));
    assume(apply(OP_EQ, hash, key));
    refute(apply(OP_EQ, hash, other));
    ValueList values = {0};
    ck_assert_int_eq(path_values(solver, with(OP_AND, hash, 15), 16, &values), ANSWER_YES);
    ck_assert_int_eq(path_values(solver, with(OP_AND, other, 15), 16, &values), ANSWER_YES);
    ck_assert_uint_eq(values.count, 3);
    ck_assert_mem_eq(values.items, ((uint64_t[]){3, 4, 12}), 3 * sizeof(uint64_t));
    STACK_FREE(values);
    expect_no_z3();
}

START_TEST(quotients_are_ordered_like_keys) {
    Term keys[4], first = 0;
    for (size_t i = 0; i < 3; i++)
        keys[i] = with(OP_ADD, with(OP_SDIV, first = free_variable(32), 10), 1);
    keys[3] = free_variable(32);
    assume(no(with(OP_EQ, first, 0)));
    ck_assert_uint_eq(count_arrangements(keys, 4, OP_SLT), 75);
    assume(with(OP_EQ, keys[2], 1));
    char *text = path_describe(solver, first, true);
    ck_assert_str_eq(text, "-9 .. -1 | 1 .. 9");
    free(text);
    expect_no_z3();
}

START_TEST(heights_balance) {
    Term left = _i ? bounded(0, 12) : free_variable(32),
         right = _i ? bounded(0, 12) : free_variable(32);
    Term height = free_variable(32), gap = apply(OP_SUB, left, right);
    assume(no(apply(OP_SUB_OVERFLOWS, left, right)));
    assume(with(OP_SLT, gap, 2));
    assume(no(with(OP_SLT, gap, -1)));
    assume(no(with(OP_ADD_OVERFLOWS, left, 1)));
    assume(apply(OP_EQ, height, with(OP_ADD, left, 1)));
    refute(apply(OP_SLT, height, right));
    assume(with(OP_EQ, height, 4));
    refute(no(with(OP_EQ, left, 3)));
    refute(with(OP_EQ, right, 1));
    expect_no_z3();
}

START_TEST(bits_of_a_size_are_independent) {
    Term size = _i ? bounded(0, 13) : free_variable(32), conditions[8];
    for (uint64_t i = 0; i < 4; i++) {
        conditions[i] = with(OP_EQ, with(OP_AND, with(OP_ASHR, size, i), 1), 0);
        conditions[4 + i] = with(OP_EQ, with(OP_SREM, with(OP_SDIV, size, 1 << i), 2), 0);
    }
    assume(no(with(OP_SLT, size, 0)));
    ck_assert_uint_eq(count_leaves(conditions, 8), _i ? 14 : 16);
    expect_no_z3();
}

START_TEST(a_size_with_many_bits_stays_a_number) {
    Term size = free_variable(32), other = free_variable(32);
    assume(with(OP_ULT, size, 5000));
    for (uint64_t i = 0; i < 10; i++)
        assume(with(OP_EQ, with(OP_AND, with(OP_LSHR, size, i), 1), i % 2));
    assume(apply(OP_ULT, other, with(OP_ADD, size, 1)));
    refute(with(OP_EQ, with(OP_SREM, with(OP_SDIV, size, 8), 2), 0));
    refute(with(OP_EQ, other, 4779));
    ck_assert_uint_eq(statistics.decided[LAYER_CASES], 0);
    expect_no_z3();
}

START_TEST(a_decided_bool_is_a_fact) {
    Term flag = term_variable(terms, 8, &(Range){0, 1, 1}, 1);
    assume(term_extract(terms, flag, 0, 1));
    ck_assert_uint_eq(facts_find(path_facts(solver), flag)->value, 1);
}

START_TEST(sums_are_refuted_by_combining_them) {
    Term a = bounded(1, 50), b = bounded(1, 50), c = bounded(1, 50), d = bounded(1, 50);
    assume(apply(OP_ULT, apply(OP_ADD, a, b), apply(OP_ADD, c, d)));
    assume(apply(OP_ULT, apply(OP_ADD, a, c), apply(OP_ADD, b, d)));
    refute(apply(OP_ULT, d, a));
    refute(apply(OP_EQ, with(OP_MUL, a, 2), with(OP_ADD, with(OP_MUL, b, 4), 1)));
    expect_no_z3();
}

static Term outweighs(Term size, Term other) {
    return apply(OP_ULT, with(OP_MUL, with(OP_ADD, other, 1), 3), with(OP_ADD, size, 1));
}

/* Assumes so many levels of a weight-balanced tree, down its left edge. Returns the last size. */
static Term assume_left_edge(Term size, int levels) {
    for (int level = 0; level < levels; level++) {
        Term left = free_variable(32), right = free_variable(32);
        assume(apply(OP_EQ, size, with(OP_ADD, apply(OP_ADD, left, right), 1)));
        assume(no(outweighs(left, right)));
        assume(no(outweighs(right, left)));
        size = left;
    }
    return size;
}

/* On the way down, splits must also take turns among the fractional variables. */
START_TEST(a_small_leaf_bounds_sizes_that_could_wrap) {
    Term root = free_variable(32);
    assume(with(OP_EQ, assume_left_edge(root, 8), 1));
    uint64_t cases = statistics.decided[LAYER_CASES];
    refute(no(with(OP_ULT, root, 1 << 20)));
    ck_assert_uint_eq(statistics.decided[LAYER_CASES], cases);
    expect_no_z3();
}

START_TEST(differences_that_may_wrap_are_compared) {
    Term a = bounded(0, 25), b = bounded(1, 25), rest = apply(OP_SUB, a, b);
    assume(apply(OP_ULT, b, a));
    assume(apply(OP_ULT, b, rest));
    assume(apply(OP_ULT, apply(OP_SUB, rest, b), b));
    refute(with(OP_EQ, b, 1));
    refute(with(OP_EQ, b, 13));
    expect_no_z3();
}

static Term scramble(Term term) {
    for (int round = 0; round < 12; round++)
        term = apply(OP_XOR, apply(OP_ADD, term, with(OP_SHL, term, 10)), with(OP_LSHR, term, 6));
    return term;
}

START_TEST(hashes_of_few_keys_are_tried) {
    Term key = bounded(0, 4), other = bounded(0, 4), stored = free_variable(32);
    assume(apply(OP_EQ, stored, scramble(key)));
    ValueList hashes = {0};
    ck_assert_int_eq(path_values(solver, stored, 100, &hashes), ANSWER_YES);
    ck_assert_uint_eq(hashes.count, 5);
    assume(no(apply(OP_EQ, key, other)));
    refute(apply(OP_EQ, stored, scramble(other)));
    assume(with(OP_EQ, scramble(other), hashes.items[2]));
    refute(with(OP_EQ, stored, hashes.items[2]));
    STACK_FREE(hashes);
    expect_no_z3();
}

START_TEST(masks_are_followed) {
    Term hash = free_variable(32), buckets = bounded(1, 8), size = bounded(0, 100000);
    Term bucket = apply(OP_AND, hash, with(OP_SUB, buckets, 1));
    assume(with(OP_EQ, buckets, 4));
    refute(with(OP_EQ, bucket, 4));
    assume(with(OP_EQ, bucket, 2));
    refute(with(OP_EQ, with(OP_AND, hash, 1), 1));
    Term aligned = with(OP_AND, with(OP_ADD, size, 7), ~7U);
    refute(apply(OP_ULT, aligned, size));
    refute(no(with(OP_ULT, apply(OP_SUB, aligned, size), 8)));
    expect_no_z3();
}

START_TEST(large_sets_are_described) {
    Term x = free_variable(32), y = free_variable(32);
    assume(with(OP_SLT, x, 1000000));
    assume(no(with(OP_EQ, x, -7)));
    char *text = path_describe(solver, x, true);
    ck_assert_str_eq(text, "-2147483648 .. 999999, not -7");
    free(text);
    assume(apply(OP_SLT, y, x));
    text = path_describe(solver, y, true);
    ck_assert_str_eq(text, "-2147483648 .. 999998 (bounds only)");
    free(text);
}

static void time_out(int number) {
    (void)number;
    stop_reason = STOP_TIMEOUT;
}

/* Three numbers within `slack` of each other, each with a given remainder. */
static bool remainders_fit(const unsigned divisors[3], const unsigned remainders[3],
                           unsigned slack) {
    for (unsigned x = 0; x < divisors[0] * divisors[1] * divisors[2]; x++)
        for (unsigned y = x; y <= x + slack; y++)
            for (unsigned z = y; z <= x + slack; z++)
                if (x % divisors[0] == remainders[0] && y % divisors[1] == remainders[1] &&
                    z % divisors[2] == remainders[2])
                    return true;
    return false;
}

START_TEST(remainders_round_a_cycle_are_decided) {
    const unsigned divisors[] = {12, _i % 2 ? 8 : 12, _i % 3 ? 6 : 9}, slack = (unsigned)_i;
    Term keys[] = {bounded(0, 1 << 30), bounded(0, 1 << 30), bounded(0, 1 << 30)};
    assume(no(apply(OP_ULT, keys[1], keys[0])));
    assume(no(apply(OP_ULT, keys[2], keys[1])));
    assume(no(apply(OP_ULT, with(OP_ADD, keys[0], slack), keys[2])));
    PathMark mark = path_mark(solver);
    for (unsigned n = 0; n < divisors[0] * divisors[1] * divisors[2]; n++) {
        const unsigned remainders[] = {n % divisors[0], n / divisors[0] % divisors[1],
                                       n / divisors[0] / divisors[1]};
        Answer answer = ANSWER_YES;
        for (size_t i = 0; i < 3 && answer == ANSWER_YES; i++)
            answer =
                path_try(solver, with(OP_EQ, with(OP_UREM, keys[i], divisors[i]), remainders[i]));
        ck_assert_int_eq(answer, remainders_fit(divisors, remainders, slack));
        path_undo(solver, mark);
    }
    expect_no_z3();
    ck_assert_uint_eq(statistics.decided[LAYER_CASES], 0);
}

START_TEST(a_sum_with_few_values_is_pinned) {
    Term x = bounded(0, 7), y = bounded(0, 7);
    assume(with(OP_EQ, apply(OP_ADD, with(OP_MUL, y, 8), x), 19));
    uint64_t cases = statistics.decided[LAYER_CASES];
    refute(no(with(OP_EQ, x, 3)));
    refute(no(with(OP_EQ, y, 2)));
    ck_assert_uint_eq(statistics.decided[LAYER_CASES], cases);
}

/* Each of three sizes is up to _i past a multiple of 16. */
START_TEST(aligned_sizes_have_aligned_totals) {
    Term total = term_constant(terms, 32, 0);
    for (int i = 0; i < 3; i++) {
        Term size = bounded(0, 1 << 20);
        assume(with(OP_ULT, with(OP_UREM, size, 16), (uint64_t)_i + 1));
        total = apply(OP_ADD, total, size);
    }
    for (int excess = 0; excess <= 3 * _i; excess++)
        ck_assert_int_eq(path_check(solver, with(OP_EQ, total, 4096 + (uint64_t)excess)),
                         ANSWER_YES);
    if (_i == 0) {
        refute(with(OP_EQ, total, 4096 + 8));
        expect_no_z3();
    }
}

START_TEST(a_stop_reaches_into_z3) {
    Term x = term_extend(terms, free_variable(32), 64, false);
    Term y = term_extend(terms, free_variable(32), 64, false);
    signal(SIGALRM, time_out);
    ualarm(200000, 0);
    /* The factors of a 63-bit prime. */
    ck_assert_int_eq(path_check(solver, with(OP_EQ, apply(OP_MUL, x, y), 9223372036854775783U)),
                     ANSWER_UNKNOWN);
    stop_reason = STOP_NONE;
    assume(with(OP_EQ, apply(OP_AND, x, y), 0x12345));
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_loop_test(tests, free_keys_have_every_weak_order, 0, 2 * COUNT_OF(widths));
    tcase_add_test(tests, few_values_allow_few_classes);
    tcase_add_test(tests, pigeons_outnumber_holes);
    tcase_add_loop_test(tests, equal_keys_share_a_bucket, 0, COUNT_OF(widths));
    tcase_add_test(tests, quotients_are_ordered_like_keys);
    tcase_add_loop_test(tests, heights_balance, 0, 2);
    tcase_add_loop_test(tests, bits_of_a_size_are_independent, 0, 2);
    tcase_add_test(tests, a_size_with_many_bits_stays_a_number);
    tcase_add_test(tests, a_decided_bool_is_a_fact);
    tcase_add_test(tests, sums_are_refuted_by_combining_them);
    tcase_add_test(tests, a_small_leaf_bounds_sizes_that_could_wrap);
    tcase_add_test(tests, differences_that_may_wrap_are_compared);
    tcase_add_test(tests, hashes_of_few_keys_are_tried);
    tcase_add_test(tests, masks_are_followed);
    tcase_add_test(tests, large_sets_are_described);
    tcase_add_loop_test(tests, remainders_round_a_cycle_are_decided, 0, 6);
    tcase_add_test(tests, a_sum_with_few_values_is_pinned);
    tcase_add_loop_test(tests, aligned_sizes_have_aligned_totals, 0, 3);
    tcase_add_test(tests, a_stop_reaches_into_z3);
}
