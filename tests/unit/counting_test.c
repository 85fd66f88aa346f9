#include "analyses/sampling/counting.h"
#include "support/random.h"
#include "tests/support/suite.h"

static Terms *terms;
static TermList conditions, variables;

static void start(unsigned count, unsigned width, const Range *domain) {
    terms = terms_new();
    for (unsigned i = 0; i < count; i++)
        PUSH(variables, term_variable(terms, width, domain, domain != NULL));
}

static InputCount finish(void) {
    InputCounter *counter = input_counter_new(terms, 1);
    InputCount count = count_inputs(counter, &conditions, &variables);
    input_counter_free(counter);
    STACK_FREE(conditions);
    STACK_FREE(variables);
    terms_free(terms);
    return count;
}

static uint64_t value_in(void *values, Term variable) {
    return ((uint64_t *)values)[term_node(terms, variable)->value];
}

static Term compare(Operator op, unsigned variable, int64_t constant) {
    return term_binary(terms, op, variables.items[variable],
                       term_constant(terms, 32, (uint32_t)constant));
}

START_TEST(agrees_with_trying_every_input) {
    static const Operator tests[] = {OP_EQ, OP_ULT, OP_SLT}, mixers[] = {OP_ADD, OP_AND, OP_MUL};
    Random random = random_from_seed(_i);
    start(3, 8, &(Range){100, 157, 3});
    uint64_t witness[3] = {100, 130, 157};
    for (unsigned count = random_below(&random, 6); count--;) {
        Term left = variables.items[random_below(&random, 3)];
        if (random_below(&random, 2))
            left = term_binary(terms, mixers[random_below(&random, 3)], left,
                               term_constant(terms, 8, random_below(&random, 256)));
        Term right = random_below(&random, 2)
                         ? variables.items[random_below(&random, 3)]
                         : term_constant(terms, 8, 100 + random_below(&random, 60));
        Term condition = term_binary(terms, tests[random_below(&random, 3)], left, right);
        PUSH(conditions, term_evaluate(terms, condition, value_in, witness)
                             ? condition
                             : term_not(terms, condition));
    }
    double expected = 0;
    for (unsigned i = 0; i < 8000; i++) {
        uint64_t values[3] = {100 + 3 * (i % 20), 100 + 3 * (i / 20 % 20), 100 + 3 * (i / 400)};
        bool holds = true;
        FOR_EACH (condition, conditions)
            holds = holds && term_evaluate(terms, *condition, value_in, values);
        expected += holds;
    }
    InputCount count = finish();
    ck_assert(count.is_exact);
    ck_assert_double_eq(count.inputs, expected);
}
END_TEST

START_TEST(wide_independent_inputs_are_exact) {
    start(2, 32, NULL);
    PUSH(conditions, compare(OP_SLT, 0, 1000));
    PUSH(conditions, term_not(terms, compare(OP_SLT, 0, -5)));
    PUSH(conditions, term_not(terms, compare(OP_EQ, 0, 7)));
    InputCount count = finish();
    ck_assert(count.is_exact);
    ck_assert_double_eq(count.inputs, 1004 * 0x1p32);
}
END_TEST

START_TEST(wide_inputs_that_the_path_narrows_are_exact) {
    start(2, 32, NULL);
    PUSH(conditions, compare(OP_ULT, 0, 100));
    PUSH(conditions, compare(OP_ULT, 1, 100));
    PUSH(conditions, term_binary(terms, OP_SLT, variables.items[0], variables.items[1]));
    InputCount count = finish();
    ck_assert(count.is_exact);
    ck_assert_double_eq(count.inputs, 4950);
}
END_TEST

START_TEST(a_long_order_is_estimated) {
    start(6, 32, NULL);
    for (unsigned i = 1; i < 6; i++)
        PUSH(conditions, term_binary(terms, OP_SLT, variables.items[i - 1], variables.items[i]));
    InputCount count = finish();
    ck_assert(!count.is_exact);
    double ratio = count.inputs / (0x1p192 / 720);
    ck_assert_msg(ratio > 0.5 && ratio < 2, "off by a factor of %g", ratio);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, agrees_with_trying_every_input, 0, 100);
    tcase_add_test(tests, wide_independent_inputs_are_exact);
    tcase_add_test(tests, wide_inputs_that_the_path_narrows_are_exact);
    tcase_add_test(tests, a_long_order_is_estimated);
}
