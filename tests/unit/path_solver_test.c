/* Random walks of assumptions, marks and undos, with every answer compared with an oracle's. */
#include "solver/path/path_solver.h"
#include "support/diagnostics.h"
#include "support/tuning.h"
#include "tests/support/random_terms.h"
#include "tests/support/suite.h"

#include <stdio.h>

enum { MOST_DEPTH = 12, MOST_POINTS = 1 << 16 };

typedef struct {
    TermSource source;
    Terms *terms;
    unsigned seed;
    PathSolver *solver;
    PathStatistics statistics;
    PathSolver *z3; /* The oracle, or NULL for brute force. */
    PathStatistics z3_statistics;
    /* Brute force: the assignments, packed, of which the first alive[depth] satisfy the path. */
    uint32_t points[MOST_POINTS];
    size_t alive[MOST_DEPTH + 1];
    PathMark marks[MOST_DEPTH], z3_marks[MOST_DEPTH];
    Term assumed[MOST_DEPTH];
    size_t depth;
} Walk;

static Walk walk;

static uint64_t unpack(void *point, Term variable) {
    uint32_t bits = *(uint32_t *)point;
    const Expression *each = walk.source.variables;
    for (; each->term != variable; each++)
        bits >>= each->width;
    return bits & width_mask(each->width);
}

static uint64_t value_at(Term term, size_t index) {
    return term_evaluate(walk.terms, term, unpack, &walk.points[index]);
}

static bool is_in_domains(uint32_t point) {
    FOR_EACH (variable, walk.terms->variables)
        if (!is_in_domain(variable, unpack(&point, variable->term)))
            return false;
    return true;
}

static VariableLabel letter(void *context, Term variable) {
    (void)context;
    const TermNode *node = term_node(walk.terms, variable);
    return (VariableLabel){xformat("%c%d", 'a' + (int)node->value, node->width), true};
}

static void require(bool holds, const char *what, Term term) {
    if (holds)
        return;
    for (size_t i = 0; i < walk.depth; i++)
        fprintf(stderr, "given %s\n", term_format(walk.terms, walk.assumed[i], letter, NULL));
    fprintf(stderr, "wrong %s for %s\n", what, term_format(walk.terms, term, letter, NULL));
    ck_abort_msg("seed %u", walk.seed);
}

static Answer oracle_check(Term condition) {
    if (walk.z3)
        return path_check(walk.z3, condition);
    for (size_t i = 0; i < walk.alive[walk.depth]; i++)
        if (value_at(condition, i))
            return ANSWER_YES;
    return ANSWER_NO;
}

static void oracle_assume(Term condition, PathMark mark) {
    size_t kept = 0;
    for (size_t i = 0; i < walk.alive[walk.depth]; i++)
        if (value_at(condition, i)) {
            uint32_t point = walk.points[i];
            walk.points[i] = walk.points[kept];
            walk.points[kept++] = point;
        }
    if (walk.z3) {
        walk.z3_marks[walk.depth] = path_mark(walk.z3);
        path_fix(walk.z3, condition, 1);
    }
    walk.marks[walk.depth] = mark;
    walk.assumed[walk.depth++] = condition;
    walk.alive[walk.depth] = kept;
}

static Term equals(Term term, uint64_t value) {
    return term_binary(walk.terms, OP_EQ, term,
                       term_constant(walk.terms, term_node(walk.terms, term)->width, value));
}

static void compare_facts(void) {
    for (Term term = 1; term < walk.terms->nodes.count; term++) {
        const Fact *fact = facts_find(path_facts(walk.solver), term);
        for (size_t i = 0; fact && i < walk.alive[walk.depth]; i += 1 + i / 4)
            require(value_at(term, i) == fact->value, "fact", term);
    }
}

static void compare_pins(const Expression *variable) {
    uint64_t value;
    if (path_pins(walk.solver, variable->term, &value))
        require(oracle_check(term_not(walk.terms, equals(variable->term, value))) == ANSWER_NO,
                "pin", variable->term);
}

static void compare_values(Term term) {
    bool is_taken[256] = {0};
    size_t count = 0;
    for (size_t i = 0; i < walk.alive[walk.depth]; i++) {
        count += !is_taken[value_at(term, i)];
        is_taken[value_at(term, i)] = true;
    }
    ValueList values = {0};
    Answer answer = path_values(walk.solver, term, 20, &values);
    require(count > 20 ? answer == ANSWER_UNKNOWN : answer == ANSWER_YES && values.count == count,
            "number of values", term);
    for (size_t i = 0; i < values.count; i++)
        require(is_taken[values.items[i]] && (i == 0 || values.items[i - 1] < values.items[i]),
                "values", term);
    STACK_FREE(values);
}

static void compare_smallest(const Expression *variable, bool is_signed) {
    int64_t best = INT32_MAX;
    for (size_t i = 0; i < walk.alive[walk.depth]; i++) {
        int64_t value = (int64_t)value_at(variable->term, i);
        value = is_signed ? as_signed(value, variable->width) : value;
        if (llabs(value) < llabs(best) || (value > 0 && value == -best))
            best = value;
    }
    PathMark mark = path_mark(walk.solver);
    uint64_t value;
    require(path_fix_smallest(walk.solver, variable->term, is_signed, &value) == ANSWER_YES &&
                value == (best & width_mask(variable->width)),
            "smallest value", variable->term);
    oracle_assume(equals(variable->term, value), mark);
}

static void decide(Term condition) {
    Answer expected[2] = {oracle_check(term_not(walk.terms, condition)), oracle_check(condition)};
    PathMark mark = path_mark(walk.solver);
    if (draw_below(&walk.source, 2)) {
        require(path_try(walk.solver, condition) == expected[1], "try", condition);
        if (expected[1] == ANSWER_YES)
            oracle_assume(condition, mark);
        return;
    }
    Answer answers[2];
    path_check_both(walk.solver, condition, answers);
    require(answers[0] == expected[0] && answers[1] == expected[1], "answers", condition);
    bool side =
        answers[0] == ANSWER_NO || (answers[1] == ANSWER_YES && draw_below(&walk.source, 2));
    (answers[!side] == ANSWER_NO ? path_note : path_fix)(walk.solver, condition, side);
    oracle_assume(side ? condition : term_not(walk.terms, condition), mark);
}

/* Several assumptions in a row, with no query between them. */
static void replay(Term condition) {
    if (oracle_check(condition) != ANSWER_YES)
        return;
    PathMark mark = path_mark(walk.solver);
    path_fix(walk.solver, condition, 1);
    oracle_assume(condition, mark);
}

static Term draw_typical(void);

static void take_step(Term (*draw)(void)) {
    TermSource *source = &walk.source;
    uint64_t kind = draw_below(source, 24);
    if (walk.depth == MOST_DEPTH || (walk.depth && kind < 3)) {
        walk.depth = draw_below(source, walk.depth);
        path_undo(walk.solver, walk.marks[walk.depth]);
        if (walk.z3)
            path_undo(walk.z3, walk.z3_marks[walk.depth]);
    } else if (kind == 3 && !walk.z3) {
        compare_values(
            draw_expression(source, 1 + draw_below(source, 8), draw != draw_typical).term);
    } else if (kind == 4 && !walk.z3) {
        compare_smallest(&source->variables[draw_below(source, source->variable_count)],
                         draw_below(source, 2));
    } else if (kind == 5) {
        compare_pins(&source->variables[draw_below(source, source->variable_count)]);
    } else if (kind < 9) {
        replay(draw());
    } else {
        decide(draw());
    }
    compare_facts();
}

/* `widths` ends with 0. Up to 16 bits in all are checked by brute force, more by Z3. */
static void start_walk(unsigned seed, PathMode mode, const unsigned widths[]) {
    walk.terms = terms_new();
    walk.source = (TermSource){.terms = walk.terms, .state = seed};
    walk.seed = seed;
    walk.depth = walk.alive[0] = 0;
    unsigned bits = 0;
    for (; *widths; bits += *widths++)
        draw_variable(&walk.source, *widths);
    walk.solver = path_solver_new(walk.terms, mode, &walk.statistics);
    walk.z3 = bits > 16 ? path_solver_new(walk.terms, PATH_MODE_SMT, &walk.z3_statistics) : NULL;
    walk.source.is_tame = walk.z3;
    for (uint32_t point = 0; !walk.z3 && point < 1U << bits; point++)
        if (is_in_domains(point))
            walk.points[walk.alive[0]++] = point;
}

static void end_walk(void) {
    path_solver_free(walk.solver);
    path_solver_free(walk.z3);
    terms_free(walk.terms);
}

static void run_walk(unsigned seed, PathMode mode, const unsigned widths[], Term (*draw)(void)) {
    start_walk(seed, mode, widths);
    for (int step = 0; step < 40; step++)
        take_step(draw);
    end_walk();
}

static Term draw_anything(void) {
    return draw_condition(&walk.source, draw_below(&walk.source, 3)).term;
}

static Term draw_shallow(void) {
    return draw_condition(&walk.source, draw_below(&walk.source, 2)).term;
}

static Term draw_any_variable(void) {
    return walk.source.variables[draw_below(&walk.source, walk.source.variable_count)].term;
}

static Term with_small(Operator op, Term term, uint64_t limit) {
    unsigned width = term_node(walk.terms, term)->width;
    return term_binary(walk.terms, op, term,
                       term_constant(walk.terms, width, draw_below(&walk.source, limit)));
}

/* The conditions of data structures, on variables of one width and one signedness. */
static Term draw_typical(void) {
    bool is_signed = walk.seed % 2;
    Operator op = draw_below(&walk.source, 2) ? OP_EQ : is_signed ? OP_SLT : OP_ULT;
    Term a = draw_any_variable(), b = draw_any_variable(), test;
    unsigned width = term_node(walk.terms, a)->width;
    switch (draw_below(&walk.source, 10)) {
    case 0:
        test = with_small(op, a, 8);
        break;
    case 1:
        test = with_small(
            OP_EQ, term_binary(walk.terms, OP_AND, a, term_constant(walk.terms, width, 3)), 4);
        break;
    case 2:
        test = with_small(op,
                          term_binary(walk.terms, is_signed ? OP_SDIV : OP_UDIV, a,
                                      term_constant(walk.terms, width, 3)),
                          4);
        break;
    case 3:
        test = term_binary(walk.terms, op, a, with_small(OP_ADD, b, 3));
        break;
    default:
        test = term_binary(walk.terms, op, a, b);
    }
    return draw_below(&walk.source, 2) ? test : term_not(walk.terms, test);
}

static Term with_constant(Operator op, Term term, uint64_t constant) {
    return term_binary(walk.terms, op, term,
                       term_constant(walk.terms, term_node(walk.terms, term)->width, constant));
}

static Term weight_of(Term size) {
    return with_constant(OP_ADD, size, 1);
}

/* The conditions of trees that store their sizes, whose sums may wrap. */
static Term draw_on_sizes(void) {
    Term a = draw_any_variable(), b = draw_any_variable(), test;
    Operator less = walk.seed % 4 ? OP_ULT : OP_SLT;
    switch (draw_below(&walk.source, 6)) {
    case 0:
        return with_small(less, with_small(OP_ADD, a, 2), 4);
    case 1:
        test = term_binary(walk.terms, OP_EQ, draw_any_variable(),
                           weight_of(term_binary(walk.terms, OP_ADD, a, b)));
        break;
    case 2:
        test = term_binary(walk.terms, OP_EQ, a, with_small(OP_ADD, b, 3));
        break;
    default:
        test = term_not(walk.terms, term_binary(walk.terms, less,
                                                with_small(OP_MUL, weight_of(a), 5), weight_of(b)));
    }
    return draw_below(&walk.source, 4) ? test : term_not(walk.terms, test);
}

static Term draw_hash(void) {
    Term key = term_extend(walk.terms, draw_any_variable(), 32, walk.seed % 2);
    if (draw_below(&walk.source, 4) == 0)
        key = term_binary(walk.terms, OP_XOR, with_constant(OP_MUL, key, 16777619),
                          term_extend(walk.terms, draw_any_variable(), 32, false));
    Term product = with_constant(OP_MUL, key, 0x9e3779b1);
    return term_binary(walk.terms, OP_XOR, product, with_constant(OP_LSHR, product, 15));
}

/* The conditions of hash tables. */
static Term draw_hashed(void) {
    uint64_t kind = draw_below(&walk.source, 6);
    if (kind < 2)
        return draw_typical();
    Term hash = draw_hash();
    Term test = kind == 2 ? term_binary(walk.terms, OP_EQ, hash, draw_hash())
                          : with_small(OP_EQ, with_constant(OP_UREM, hash, kind), kind);
    return draw_below(&walk.source, 3) ? test : term_not(walk.terms, test);
}

/* Conditions on pieces of variables, among others on the whole. */
static Term draw_on_pieces(void) {
    TermSource *source = &walk.source;
    if (draw_below(source, 3) == 0)
        return draw_below(source, 2) ? draw_typical() : draw_shallow();
    unsigned low_bit = 2 * draw_below(source, 2), width = 1 + draw_below(source, 3);
    Term a = draw_any_variable(), b = term_extract(walk.terms, draw_any_variable(), low_bit, width);
    if (draw_below(source, 4) == 0)
        a = term_binary(walk.terms, OP_LSHR, a, with_constant(OP_AND, draw_any_variable(), 3));
    return term_binary(walk.terms, OP_EQ + draw_below(source, 3),
                       term_extract(walk.terms, a, low_bit, width), b);
}

static const unsigned narrow_widths[][6] = {{8},    {8, 4},    {4, 4, 4}, {3, 3, 3, 3},
                                            {6, 6}, {8, 1, 3}, {8, 8}};
static const unsigned wide_widths[][6] = {{32, 32, 32}, {64, 64, 64}, {8, 16, 32, 64}, {32, 8, 32}};

START_TEST(default_agrees_with_brute_force) {
    for (unsigned seed = 0; seed < test_rounds(140); seed++)
        run_walk(seed, PATH_MODE_DEFAULT, narrow_widths[seed % COUNT_OF(narrow_widths)],
                 draw_anything);
    for (PathLayer layer = LAYER_MODEL; layer <= LAYER_CASES; layer++)
        ck_assert_uint_gt(walk.statistics.decided[layer], 50);
}

START_TEST(order_agrees_with_brute_force_and_needs_no_z3) {
    static const unsigned widths[][6] = {{3, 3, 3, 3}, {4, 4, 4}, {2, 2, 2, 2, 2}, {3, 3, 3, 3, 3}};
    for (unsigned seed = 0; seed < test_rounds(240); seed++)
        run_walk(seed, PATH_MODE_DEFAULT, widths[seed / 2 % COUNT_OF(widths)], draw_typical);
    ck_assert_uint_eq(walk.statistics.decided[LAYER_Z3], 0);
}

START_TEST(wrapping_sums_agree_with_brute_force) {
    static const unsigned widths[][6] = {{6, 6}, {4, 4, 4}, {5, 5, 5}, {6, 6}, {4, 4, 4}};
    for (unsigned seed = 0; seed < test_rounds(120); seed++)
        run_walk(seed, PATH_MODE_DEFAULT, widths[seed % COUNT_OF(widths)], draw_on_sizes);
}

START_TEST(other_modes_agree_with_brute_force) {
    for (unsigned seed = 0; seed < test_rounds(8); seed++) {
        run_walk(seed, _i, narrow_widths[seed % COUNT_OF(narrow_widths)], draw_anything);
        run_walk(seed, _i, (unsigned[]){4, 4, 4, 0}, draw_typical);
    }
    ck_assert_uint_gt(walk.statistics.decided[LAYER_Z3], 0);
    ck_assert((walk.statistics.decided[LAYER_BOXES] > 0) == (_i != PATH_MODE_SMT));
}

START_TEST(wide_conditions_agree_with_z3) {
    for (unsigned seed = 0; seed < test_rounds(_i == PATH_MODE_DEFAULT ? 8 : 2); seed++) {
        run_walk(seed, _i, wide_widths[seed % COUNT_OF(wide_widths)], draw_shallow);
        run_walk(seed, _i, wide_widths[seed / 2 % 2], draw_typical);
    }
}

START_TEST(pieces_agree_with_brute_force) {
    tuning.cases_per_query = _i ? 2 : tuning.cases_per_query;
    for (unsigned seed = 0; seed < test_rounds(30); seed++)
        run_walk(seed, PATH_MODE_DEFAULT, (unsigned[]){6, 6, 0}, draw_on_pieces);
}

START_TEST(hashes_agree_with_brute_force) {
    for (unsigned seed = 0; seed < test_rounds(12); seed++)
        run_walk(seed, PATH_MODE_DEFAULT,
                 seed % 4 ? (unsigned[]){6, 6, 0} : (unsigned[]){4, 4, 4, 0}, draw_hashed);
}

/* It may say yes for no, but then the real keys must tell. */
START_TEST(any_hash_loses_no_solution) {
    size_t unreal = 0;
    for (unsigned seed = 0; seed < test_rounds(40); seed++) {
        start_walk(seed, PATH_MODE_ANY_HASH, (unsigned[]){7, 7, 0});
        for (int step = 0; step < 30 && walk.depth < MOST_DEPTH; step++) {
            Term condition = draw_hashed();
            PathMark mark = path_mark(walk.solver);
            Answer expected = oracle_check(condition), answer = path_try(walk.solver, condition);
            require(answer == ANSWER_YES || expected == ANSWER_NO, "refusal", condition);
            require(answer == ANSWER_NO || path_realize(walk.solver) == expected, "keys",
                    condition);
            unreal += answer != expected;
            if (expected == ANSWER_YES)
                oracle_assume(condition, mark);
            else
                path_undo(walk.solver, mark);
        }
        end_walk();
    }
    ck_assert_uint_gt(unreal, 0);
}

START_TEST(tiny_budgets_change_no_answer_and_pass_the_self_check) {
    diagnostics.self_check = true;
    tuning.cases_per_split = tuning.few_values = tuning.few_assignments = tuning.few_keys = 2;
    tuning.trial_work = tuning.search_work = _i ? 0 : 1 << 20;
    tuning.lowering_steps = tuning.simplex_pivots = tuning.z3_queries_per_context = 5;
    for (unsigned seed = 0; seed < test_rounds(7); seed++)
        run_walk(seed, PATH_MODE_DEFAULT, narrow_widths[seed % COUNT_OF(narrow_widths)],
                 draw_anything);
}

START_TEST(self_check_catches_a_fact_that_does_not_follow) {
    diagnostics.self_check = true;
    walk.terms = terms_new();
    walk.solver = path_solver_new(walk.terms, PATH_MODE_DEFAULT, &walk.statistics);
    Term condition = equals(term_variable(walk.terms, 8, NULL, 0), 3);
    path_note(walk.solver, condition, true);
    path_check(walk.solver, condition);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pieces_agree_with_brute_force, 0, 2);
    tcase_add_test(tests, hashes_agree_with_brute_force);
    tcase_add_test(tests, any_hash_loses_no_solution);
    tcase_add_loop_test(tests, tiny_budgets_change_no_answer_and_pass_the_self_check, 0, 2);
    tcase_add_exit_test(tests, self_check_catches_a_fact_that_does_not_follow,
                        INTERNAL_ERROR_STATUS);
    tcase_add_test(tests, default_agrees_with_brute_force);
    tcase_add_test(tests, order_agrees_with_brute_force_and_needs_no_z3);
    tcase_add_test(tests, wrapping_sums_agree_with_brute_force);
    tcase_add_loop_test(tests, other_modes_agree_with_brute_force, PATH_MODE_O1, PATH_MODE_SMT + 1);
    tcase_add_loop_test(tests, wide_conditions_agree_with_z3, PATH_MODE_DEFAULT, PATH_MODE_SMT);
}
