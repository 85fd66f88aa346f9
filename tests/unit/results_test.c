#include "report/tables/evaluation.h"
#include "support/text.h"
#include "tests/support/suite.h"

#include <string.h>

#define HEADER "Method,Technique,Scope,TotalTime,SolvingTime,ExecutedPaths,InvalidPaths,CacheHits\n"

static const char *const same_run[] = {
    HEADER "put, LISSA, 9, 1234.5, 0.002, 1241984, 3, 0\n",
    "put, LISSA, 9, 1234.5, 0.002, 1241984, 3, 0",
    "\n\n" HEADER
    "\n,,,,\nput,\tlissa,\t9,\t1234.5,\t.002,\t1241984,\t3,\t0,,\n\n# a note\n" HEADER,
    "Runs of 2 May, laptop;;;\nput;LISSA;9;1234,5;0,002;1241984;3;0\n",
    "sep=;\nput;LISSA;9,00;1.234,5;2,00E-03;1.241.984;3;0\n",
    "put\tLISSA\t9\t1\xC2\xA0"
    "234,5\t0,002\t1 241 984\t3\t0\n",
    "\"A title\nin two lines\"\n" HEADER
    "\"put\",\"LISSA\",\"9\",\"1,234.5\",\"0.002\",\"1,241,984\",3,0\n",
    ",Notes,invalid paths,EXECUTED_PATHS,Solving time (s),Total time (s),scope,technique,method\n"
    ",\"a, b\",3,1241984,0.002,1234.5,9,LISSA,put\n",
};

START_TEST(every_spelling_gives_the_same_run) {
    Results results = {0};
    Error error = {0};
    ck_assert_msg(results_parse(&results, "a b/TreeMap-results (1).csv", same_run[_i], &error),
                  "%s", error.message);
    ck_assert_uint_eq(results.runs.count, 1);
    Run run = TOP(results.runs);
    ck_assert_str_eq(run.subject, "TreeMap");
    ck_assert_str_eq(run.method, "put");
    ck_assert_str_eq(run.variant, "LISSA");
    ck_assert(run.scope == 9 && run.paths == 1241984 && run.invalid_paths == 3 && !run.timed_out);
    ck_assert_double_eq_tol(run.seconds, 1234.5, 1e-9);
    ck_assert_double_eq_tol(run.solving_seconds, 0.002, 1e-9);
    results_free(&results);
}

static const struct {
    const char *text;
    double seconds;
} marks[] = {
    {"put,LISSA,9,1.234,1.200,5,0,0", 1.234}, {"put;LISSA;9;1,234;1,200;5;0;0", 1.234},
    {"put;LISSA;9;1.234;0.200;5;0;0", 1.234}, {"put;LISSA;9;1.234;0,2;5;0;0", 1234},
    {"put;LISSA;9;1.234;7;2.500;0;0", 1234},  {"put,LISSA,9,\"1,234\",7,\"2,500\",0,0", 1234},
};

START_TEST(other_numbers_settle_the_decimal_mark) {
    Results results = {0};
    Error error = {0};
    ck_assert_msg(results_parse(&results, "x.csv", marks[_i].text, &error), "%s", error.message);
    ck_assert_double_eq_tol(TOP(results.runs).seconds, marks[_i].seconds, 1e-9);
    results_free(&results);
}

static const char *const refusals[][2] = {
    {HEADER "put,LISSA,9,0.1,0.1,17", "x.csv:2: the row has no InvalidPaths"},
    {"put,LISSA,9,0.1,0.1,17\nput,LISSA,9,0.1,0.1,17,0,0", "x.csv:1: the row has no InvalidPaths"},
    {HEADER "put,LISSA,9,0,1,0,1,17,0,0", "x.csv:2: the row has 10 cells, but there are 8"},
    {HEADER "\nput,LISSA,nine,0.1,0.1,17,0,0", "x.csv:3: Scope is 'nine'"},
    {HEADER "put,LISSA,9,-1,0.1,17,0,0", "TotalTime is '-1'"},
    {HEADER "put,LISSA,9,1e999,0.1,17,0,0", "TotalTime is '1e999'"},
    {HEADER "put,LISSA,9,1,1,1.5,0,0", "ExecutedPaths is '1.5', which is not a count"},
    {HEADER "\"put,LISSA,9,1,1,1,0,0\n\n", "x.csv:2: a quotation mark is never closed"},
    {"put;LISSA;9;1.234;7;5;0;0", "x.csv:1: TotalTime is '1.234', which may have decimals or"},
    {"put;LISSA;9;0.5;0;5;0;0\nput;LISSA;8;0,5;0;5;0;0", "x.csv:2: TotalTime is '0,5', but line 1"},
    {"Method,Technique,Scope,TotalTime\nput,LISSA,9,1", "the header has no column SolvingTime"},
    {"Method,Technique,Scope,Scope\n", "two columns are named Scope"},
    {"int main(void) {}\n", "not a result file"},
};

START_TEST(wrong_files_name_the_line_and_cause) {
    Results results = {0};
    Error error = {0};
    ck_assert(!results_parse(&results, "x.csv", refusals[_i][0], &error));
    ck_assert_msg(strstr(error.message, refusals[_i][1]), "%s", error.message);
    error_free(&error);
    results_free(&results);
}

/* The cells of a table, a row to a line. */
static void expect_table(const char *text, size_t number, const char *expected) {
    Results results = {0};
    Evaluation evaluation;
    TableList tables = {0};
    Error error = {0};
    ck_assert(results_parse(&results, "C.csv", text, &error));
    ck_assert(evaluation_arrange(&results, &evaluation, &error));
    evaluation_tables(&evaluation, &tables);
    ck_assert_uint_lt(number, tables.count);
    const Table *table = &tables.items[number];
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    for (size_t i = 0; i < table->cells.count; i++)
        fprintf(stream, "%s%c", table->cells.items[i], (i + 1) % table->columns.count ? '|' : '\n');
    char *actual = text_close(&buffer);
    ck_assert_str_eq(actual, expected);
    free(actual);
    FOR_EACH (each, tables)
        table_free(each);
    STACK_FREE(tables);
    evaluation_free(&evaluation);
    results_free(&results);
}

static const char sweep[] =
    "m,LISSA,1,1,0,1,0,0\nm,LISSA,2,9,9,9,0,0\nm,LISSA,2,2,1,4,0,0\nm,LISSA,3,3,2,8,0,0\n"
    "m,LIHYBRID,1,1,0,5,4,0\nm,LIHYBRID,2,7,0,50,46,0\nm,DRIVER,3,6,0,70,0,0\n"
    "m,LISSANOSB,1,1,0,1,0,0\nm,LISSANOSB,2,5,4,4,0,0\n"
    "Method,Technique,Scope,Timeout\nm,LIHYBRID,3,10\nm,LISSA,3,1\nm,LISSANOSB,3,10\n";

START_TEST(strategies_are_compared_at_their_highest_scopes) {
    expect_table(sweep, 0,
                 "C|m|2|7 (0)|50 (46)|-|-|2 (1)|4 (0)\n"
                 "C|m|3|TO|-|6 (0)|70 (0)|3 (2)|8 (0)\n");
}

START_TEST(symmetry_breaking_is_compared) {
    expect_table(sweep, 1, "C|m|1|1|1|1.0\nC|m|2|5|2|2.5\nC|m|3|TO|3|-\n");
}

START_TEST(path_solvers_are_compared) {
    const char *runs =
        "Program,PathSolver,Seconds,MemoryMB,Paths,Model,ValueSets,Order,Cases,Boxes,Z3\n"
        "a,default,0.5,60,300,1,2,3,4,5,6\na,smt,>20,,,,,,,,\n"
        "b,default,1,60,7,1,0,0,0,0,0\nb,smt,2,60,8,0,0,0,0,0,1\n";
    expect_table(runs, 0, "a|300|TO|-|0.500|6\nb|differ: 7 to 8|2.000|1|1.000|0\n");
    expect_table(runs, 1, "a|default|1|2|3|4|5|6\nb|smt|0|0|0|0|0|1\nb|default|1|0|0|0|0|0\n");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_spelling_gives_the_same_run, 0, COUNT_OF(same_run));
    tcase_add_loop_test(tests, other_numbers_settle_the_decimal_mark, 0, COUNT_OF(marks));
    tcase_add_loop_test(tests, wrong_files_name_the_line_and_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, strategies_are_compared_at_their_highest_scopes);
    tcase_add_test(tests, symmetry_breaking_is_compared);
    tcase_add_test(tests, path_solvers_are_compared);
}
