/* Projections against brute force, and the matching of states with calls in progress. */
#include "finitizations/finitization.h"
#include "lazyinit/explorer.h"
#include "lazyinit/matching/matcher.h"
#include "support/files.h"
#include "tests/support/random_terms.h"
#include "tests/support/suite.h"

enum { VARIABLES = 4, WIDTH = 3, KEPT = 2, KEPT_VALUES = 1 << KEPT * WIDTH };

static TermSource source;
static Operator order; /* The "less" of the latest random conditions. */

static uint64_t digit(void *assignment, Term variable) {
    return *(unsigned *)assignment >> WIDTH * term_node(source.terms, variable)->value &
           width_mask(WIDTH);
}

/* A bit for each pair of values that the first two variables can have. */
static uint64_t solutions(const TermList *conditions) {
    uint64_t set = 0;
    for (unsigned assignment = 0; assignment < 1U << VARIABLES * WIDTH; assignment++) {
        bool holds = !(set >> assignment % KEPT_VALUES & 1);
        for (size_t i = 0; holds && i < VARIABLES; i++)
            holds = is_in_domain(&source.terms->variables.items[i],
                                 digit(&assignment, source.variables[i].term));
        for (size_t i = 0; holds && i < conditions->count; i++)
            holds = term_evaluate(source.terms, conditions->items[i], digit, &assignment);
        set |= (uint64_t)holds << assignment % KEPT_VALUES;
    }
    return set;
}

static Term any_variable(void) {
    return source.variables[draw_below(&source, VARIABLES)].term;
}

static Term draw_comparison(Operator less, bool only_variables) {
    Terms *terms = source.terms;
    Term a = any_variable(), b = any_variable(), condition;
    if (!only_variables && draw_below(&source, 4) == 0)
        b = term_constant(terms, WIDTH, draw_number(&source, WIDTH));
    else if (!only_variables && draw_below(&source, 8) == 0)
        b = term_binary(terms, OP_ADD, b, term_constant(terms, WIDTH, 1));
    if (draw_below(&source, 6) == 0) {
        Term above = term_extend(terms, term_binary(terms, less, b, a), 8, false);
        Term below = term_extend(terms, term_binary(terms, less, a, b), 8, false);
        a = term_binary(terms, OP_SUB, above, below);
        b = term_constant(terms, 8, draw_below(&source, 2));
        less = OP_SLT;
    }
    condition = term_binary(terms, draw_below(&source, 3) ? less : OP_EQ, a, b);
    return draw_below(&source, 2) ? condition : term_not(terms, condition);
}

/* Returns the solutions before it, and sets those after. */
static uint64_t project_random(unsigned seed, bool is_dense, uint64_t *after, size_t *hidden) {
    source = (TermSource){.terms = terms_new(), .state = seed};
    TermList kept = {0};
    for (size_t i = 0; i < VARIABLES; i++) {
        if (is_dense || seed % 2)
            source.variables[source.variable_count++] =
                (Expression){term_variable(source.terms, WIDTH, NULL, 0), WIDTH, {0}};
        else
            draw_variable(&source, WIDTH);
        if (i < KEPT)
            PUSH(kept, source.variables[i].term);
    }
    Projection projection = {.dense = is_dense ? width_bit(WIDTH) : 0};
    order = draw_below(&source, 2) ? OP_SLT : OP_ULT;
    for (uint64_t count = 1 + draw_below(&source, 7); count > 0; count--) {
        Term condition = !is_dense && draw_below(&source, 10) == 0
                             ? draw_condition(&source, 2).term
                             : draw_comparison(order, is_dense);
        ck_assert(!is_dense || !measured_widths(source.terms, condition));
        PUSH(projection.conditions, condition);
    }
    uint64_t before = solutions(&projection.conditions);
    if (before)
        project(&projection, source.terms, &kept);
    *after = solutions(&projection.conditions);
    *hidden = projection.hidden.count;
    projection_free(&projection);
    STACK_FREE(kept);
    terms_free(source.terms);
    return before;
}

START_TEST(projection_is_exact) {
    unsigned satisfiable = 0, with_hidden = 0;
    for (unsigned seed = test_first_seed(), end = seed + test_rounds(1500); seed < end; seed++) {
        uint64_t after;
        size_t hidden;
        uint64_t before = project_random(seed, false, &after, &hidden);
        ck_assert_msg(before == after, "seed %u", seed);
        satisfiable += before != 0;
        with_hidden += hidden != 0;
    }
    ck_assert_uint_lt(3 * with_hidden, satisfiable);
}
END_TEST

/* A bit each for below, equal and above. */
static unsigned orders_in(uint64_t set) {
    unsigned orders = 0;
    for (unsigned pair = 0; pair < KEPT_VALUES; pair++) {
        uint64_t a = pair & width_mask(WIDTH), b = pair >> WIDTH;
        if (set >> pair & 1)
            orders |= a == b ? 1U : 2U << operator_apply(order, WIDTH, a, b);
    }
    return orders;
}

START_TEST(dense_projection_keeps_the_orders) {
    unsigned loosened = 0;
    for (unsigned seed = test_first_seed(), end = seed + test_rounds(1500); seed < end; seed++) {
        uint64_t after;
        size_t hidden;
        uint64_t before = project_random(seed, true, &after, &hidden);
        ck_assert_msg(!(before & ~after) && orders_in(before) == orders_in(after), "seed %u", seed);
        loosened += before != after;
    }
    ck_assert_uint_gt(loosened, 0);
}
END_TEST

/* In which round, from 1, the state at the loop's test is first covered; or 0. */
static unsigned first_covered_round(const char *body) {
    char *text = xformat("#include <lazyheap.h>\n#include <stdlib.h>\n"
                         "static void loop(int *outer) { int n = 0, *block = NULL;\n"
                         "while (lh_choose(0, 1)) { %s } free(block); }\n"
                         "int main(void) { int outer = 0; loop(&outer); return 0; }\n",
                         body);
    Error error = {0};
    Sources sources = {.files = (const char *[]){"loop.c"}, .file_count = 1};
    ck_assert(file_write("loop.c", text, strlen(text), &error));
    Program *program = frontend_compile(&sources, &error);
    ck_assert_msg(program, "%s", error.message);
    Finitization *rules = finitization_load(program, &sources, &(FinitizationOptions){0}, &error);
    Terms *terms = terms_new();
    InputSpace *space =
        finitization_space(rules, program_function(program, "main"), 1, terms, &error);
    Findings findings = {0};
    Explorer *explorer = explorer_new(program, space, terms, &(Settings){0}, 0, NULL, &findings);
    Matcher *matcher = matcher_new(explorer_machine(explorer), explorer_path_solver(explorer));
    unsigned covered = 0;
    for (unsigned round = 1; round <= 8 && !covered;) {
        ck_assert_int_eq(explorer_run(explorer), STEP_DECISION);
        ChoiceList choices = {0};
        explorer_choices(explorer, &choices);
        if (explorer_machine(explorer)->event.kind == EVENT_CHOICE) {
            matcher_look(matcher, (StateView){.has_frames = true});
            covered = matcher_find(matcher, 0, NO_STATE) == NO_STATE ? 0 : round;
            matcher_add(matcher);
            round++;
        }
        explorer_take(explorer, TOP(choices));
        STACK_FREE(choices);
    }
    matcher_forget(matcher, 0);
    ck_assert_uint_eq(matcher_find(matcher, 0, NO_STATE), NO_STATE);
    matcher_free(matcher);
    explorer_free(explorer);
    findings_free(&findings);
    input_space_free(space);
    terms_free(terms);
    finitization_free(rules);
    program_free(program);
    free(text);
    return covered;
}

START_TEST(calls_in_progress_are_part_of_the_state) {
    ck_assert_uint_eq(first_covered_round("n = (n + 1) % 3;"), 4);
    ck_assert_uint_eq(first_covered_round("*outer = (*outer + 1) % 4;"), 5);
    ck_assert_uint_eq(first_covered_round("*outer += 1;"), 0);
    ck_assert_uint_eq(first_covered_round("n = lh_int(\"dead\");"), 2);
    ck_assert_uint_eq(first_covered_round("free(block); block = calloc(1, 4);"), 3);
    ck_assert_uint_eq(first_covered_round("int x = lh_int(\"x\"); lh_assume(x > n); n = x;"), 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, projection_is_exact);
    tcase_add_test(tests, dense_projection_keeps_the_orders);
    tcase_add_test(tests, calls_in_progress_are_part_of_the_state);
}
