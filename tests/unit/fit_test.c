#include "analyses/complexity/complexity.h"
#include "tests/support/suite.h"

#include <math.h>

static double constant(int n) {
    (void)n;
    return 7;
}
static double stairs(int n) {
    return floor(log2(n)) + 1;
}
static double linear(int n) {
    return 2 * n;
}
static double bumpy(int n) {
    return 3 * n + n % 3;
}
static double heap_inserts(int n) {
    return n ? heap_inserts(n - 1) + floor(log2(n)) : 0;
}
static double merges(int n) {
    return n * ceil(log2(n)) - exp2(ceil(log2(n))) + 1;
}
static double pairs(int n) {
    return n * (n - 1) / 2.0;
}
static double cubic(int n) {
    return n * n * n + 4;
}
static double subsets(int n) {
    return exp2(n) - 1;
}

static double zigzag(int n) {
    return floor(n / 2.0) + n % 2 * 3;
}
static double special_start(int n) {
    return n == 1 ? 0 : 2 * n + 5;
}
static double capped(int n) {
    return fmin(n, 5);
}
static double factorial(int n) {
    return n ? n * factorial(n - 1) : 1;
}
static double fibonacci(int n) {
    return round(pow((1 + sqrt(5)) / 2, n) / sqrt(5));
}
static double ternary(int n) {
    return pow(3, n);
}
static double quartic(int n) {
    return pow(n, 4);
}

static double (*const unlisted[])(int n) = {factorial, fibonacci, ternary, quartic};

static const struct {
    double (*cost)(int n);
    Growth growth;
    const char *text;
} curves[] = {
    {constant, GROWTH_CONSTANT, "7"},
    {stairs, GROWTH_LOG},
    {linear, GROWTH_LINEAR, "2 n"},
    {bumpy, GROWTH_LINEAR},
    {heap_inserts, GROWTH_LINEAR_LOG},
    {merges, GROWTH_LINEAR_LOG},
    {pairs, GROWTH_SQUARE, "0.5 n^2 - 0.5 n"},
    {cubic, GROWTH_CUBE, "n^3 + 4"},
    {subsets, GROWTH_EXPONENTIAL, "2^n - 1"},
    {zigzag, GROWTH_LINEAR, "0.5 n + 2.5"},
    {special_start, GROWTH_LINEAR, "2 n + 5"},
    {capped, GROWTH_CONSTANT, "5"},
};

START_TEST(names_each_class) {
    Measurement points[30];
    for (int n = 1; n <= 30; n++)
        points[n - 1] = (Measurement){n, curves[_i].cost(n)};
    Fits fits = fit_growth(points, 30);
    ck_assert_int_eq(fits.best, curves[_i].growth);
    ck_assert_int_ne(fits.runner_up, fits.best);
    char *text = fit_text(&fits.fits[fits.best]);
    if (curves[_i].text)
        ck_assert_str_eq(text, curves[_i].text);
    free(text);
}
END_TEST

START_TEST(names_no_class_for_other_growth) {
    Measurement points[30];
    for (int n = 1; n <= 30; n++) {
        points[n - 1] = (Measurement){n, unlisted[_i](n)};
        if (n > 6)
            ck_assert_int_eq(fit_growth(points, (size_t)n).best, GROWTH_COUNT);
    }
}
END_TEST

START_TEST(two_points_have_no_fit) {
    ck_assert_int_eq(fit_growth((Measurement[]){{1, 1}, {2, 4}}, 2).best, GROWTH_COUNT);
}
END_TEST

START_TEST(reads_sizes) {
    Sizes sizes;
    Error error = {0};
    ck_assert(sizes_parse("5 .. 50 : 15", &sizes, &error));
    ck_assert(sizes.first == 5 && sizes.last == 50 && sizes.step == 15);
    ck_assert(sizes_parse("7", &sizes, &error));
    ck_assert(sizes.first == 7 && sizes.last == 7 && sizes.step == 1);
    const char *wrong[] = {
        "", "1..", "..4", "4..1", "1..4:0", "1..4:", "-1..3", "1..99999999999", "1-4", "1..4x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!sizes_parse(wrong[i], &sizes, &error), "accepted %s", wrong[i]);
    error_free(&error);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, names_each_class, 0, COUNT_OF(curves));
    tcase_add_loop_test(tests, names_no_class_for_other_growth, 0, COUNT_OF(unlisted));
    tcase_add_test(tests, two_points_have_no_fit);
    tcase_add_test(tests, reads_sizes);
}
