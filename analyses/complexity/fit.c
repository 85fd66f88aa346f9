#include "analyses/complexity/fit.h"

#include "support/alloc.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>

/* Relative to the largest cost, anything smaller is rounding. */
static const double noise = 1e-11;

const char *const growth_names[GROWTH_COUNT] = {"1", "log n", "n", "n log n", "n^2", "n^3", "2^n"};

/* The terms of each class, ending with its own. */
static const Growth terms_of[GROWTH_COUNT][MAX_FIT_TERMS] = {
    [GROWTH_CONSTANT] = {GROWTH_CONSTANT},
    [GROWTH_LOG] = {GROWTH_CONSTANT, GROWTH_LOG},
    [GROWTH_LINEAR] = {GROWTH_CONSTANT, GROWTH_LINEAR},
    [GROWTH_LINEAR_LOG] = {GROWTH_CONSTANT, GROWTH_LINEAR, GROWTH_LINEAR_LOG},
    [GROWTH_SQUARE] = {GROWTH_CONSTANT, GROWTH_LINEAR, GROWTH_SQUARE},
    [GROWTH_CUBE] = {GROWTH_CONSTANT, GROWTH_LINEAR, GROWTH_SQUARE, GROWTH_CUBE},
    [GROWTH_EXPONENTIAL] = {GROWTH_CONSTANT, GROWTH_EXPONENTIAL},
};

static long double term_value(Growth growth, long double n) {
    switch (growth) {
    case GROWTH_CONSTANT:
        return 1;
    case GROWTH_LOG:
        return log2l(fmaxl(n, 1));
    case GROWTH_LINEAR:
        return n;
    case GROWTH_LINEAR_LOG:
        return n * log2l(fmaxl(n, 1));
    case GROWTH_SQUARE:
        return n * n;
    case GROWTH_CUBE:
        return n * n * n;
    default:
        return exp2l(n);
    }
}

double fit_value(const Fit *fit, double size) {
    long double sum = 0;
    for (Growth term = 0; term < GROWTH_COUNT; term++)
        if (fit->coefficients[term] != 0)
            sum += fit->coefficients[term] * term_value(term, size);
    return (double)sum;
}

static long double dot(const long double *a, const long double *b, size_t count) {
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* By modified Gram-Schmidt, with the costs as a last column, which ends up as the residuals. */
static Fit fit_class(Growth growth, const Measurement *points, size_t count, double smallest) {
    const Growth *terms = terms_of[growth];
    size_t term_count = 1;
    while (terms[term_count - 1] != growth)
        term_count++;
    Fit fit = {.growth = growth};
    if (count <= term_count)
        return fit;
    long double *columns = xcalloc(count * (term_count + 1), sizeof *columns);
    long double shares[MAX_FIT_TERMS][MAX_FIT_TERMS + 1], solution[MAX_FIT_TERMS];
    for (size_t j = 0; j <= term_count; j++) {
        long double *column = columns + j * count;
        for (size_t i = 0; i < count; i++)
            column[i] = j < term_count ? term_value(terms[j], points[i].size) : points[i].cost;
        for (size_t k = 0; k < j; k++) {
            const long double *earlier = columns + k * count;
            shares[k][j] = dot(earlier, column, count) / dot(earlier, earlier, count);
            for (size_t i = 0; i < count; i++)
                column[i] -= shares[k][j] * earlier[i];
        }
    }
    for (size_t k = term_count; k-- > 0;) {
        solution[k] = shares[k][term_count];
        for (size_t j = k + 1; j < term_count; j++)
            solution[k] -= shares[k][j] * solution[j];
        if (fabsl(solution[k] * term_value(terms[k], points[count - 1].size)) > smallest)
            fit.coefficients[terms[k]] = (double)solution[k];
    }
    const long double *residuals = columns + term_count * count;
    fit.error = (double)sqrtl(dot(residuals, residuals, count) / (long double)(count - term_count));
    fit.error = fit.error <= smallest ? 0 : fit.error;
    fit.is_possible =
        isfinite(fit.error) && (growth == GROWTH_CONSTANT || fit.coefficients[growth] > 0);
    free(columns);
    return fit;
}

static Growth least_error(const Fits *fits, Growth except) {
    Growth least = GROWTH_COUNT;
    for (Growth growth = 0; growth < GROWTH_COUNT; growth++)
        if (growth != except && fits->fits[growth].is_possible &&
            (least == GROWTH_COUNT || fits->fits[growth].error < fits->fits[least].error))
            least = growth;
    return least;
}

Fits fit_growth(const Measurement *points, size_t count) {
    Fits fits = {.best = GROWTH_COUNT, .runner_up = GROWTH_COUNT};
    if (count < MIN_FIT_POINTS)
        return fits;
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(points[i].cost));
    for (Growth growth = 0; growth < GROWTH_COUNT; growth++)
        fits.fits[growth] = fit_class(growth, points, count, noise * largest);
    Growth least = least_error(&fits, GROWTH_COUNT);
    if (least == GROWTH_COUNT)
        return fits;
    fits.best = 0;
    while (!fits.fits[fits.best].is_possible ||
           fits.fits[fits.best].error > FIT_MARGIN * fits.fits[least].error)
        fits.best++;
    fits.runner_up = least_error(&fits, fits.best);
    return fits;
}

char *fit_text(const Fit *fit) {
    TextBuffer text;
    FILE *out = text_open(&text);
    bool is_first = true;
    for (Growth term = GROWTH_COUNT; term-- > 0;) {
        double coefficient = fit->coefficients[term];
        if (coefficient == 0 && (term != GROWTH_CONSTANT || !is_first))
            continue;
        if (!is_first || coefficient < 0)
            fputs(is_first ? "-" : coefficient < 0 ? " - " : " + ", out);
        double size = fabs(coefficient);
        if (term == GROWTH_CONSTANT || fabs(size - 1) >= 5e-5)
            fprintf(out, size >= 1e3 && size < 1e15 ? "%.0f%s" : "%.4g%s", size,
                    term == GROWTH_CONSTANT      ? ""
                    : term == GROWTH_EXPONENTIAL ? " * "
                                                 : " ");
        fputs(term == GROWTH_CONSTANT ? "" : growth_names[term], out);
        is_first = false;
    }
    return text_close(&text);
}
