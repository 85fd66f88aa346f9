/* Least squares always has a winner, even if the costs belong to no class on the list. So a class
 * that does not fit exactly must be confirmed: its own term accounts for the growth, and tilting
 * that term by a power of n makes the fit no better. */
#include "analyses/complexity/fit.h"

#include "support/alloc.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>

/* Relative to the largest cost, anything smaller is rounding. */
static const double noise = 1e-11;

/* The powers of n that are tried, up and down, and the best one that still confirms a class. */
static const double first_tilt = 0.01, last_tilt = 128, tilt_ratio = 1.1, max_tilt = 0.2;

/* Beyond its terms, for a fit that is not exact to mean anything. */
enum { MIN_SPARE_POINTS = 4 };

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

static size_t count_terms(Growth growth) {
    size_t count = 1;
    while (terms_of[growth][count - 1] != growth)
        count++;
    return count;
}

typedef struct {
    const Measurement *points;
    size_t count;
    double rounding;
} Curve;

/* By modified Gram-Schmidt, with the costs as a last column, which ends up as the residuals. The
 * class's own term is multiplied by n to the power of `tilt`. */
static Fit fit_class(Growth growth, const Curve *curve, double tilt) {
    const Growth *terms = terms_of[growth];
    const Measurement *points = curve->points;
    size_t count = curve->count, term_count = count_terms(growth),
           unknowns = term_count + (tilt != 0);
    double smallest = curve->rounding, last = fmax(points[count - 1].size, 1);
    Fit fit = {.growth = growth};
    if (count <= unknowns)
        return fit;
    long double *columns = xcalloc(count * (term_count + 1), sizeof *columns);
    long double shares[MAX_FIT_TERMS][MAX_FIT_TERMS + 1], solution[MAX_FIT_TERMS];
    for (size_t j = 0; j <= term_count; j++) {
        long double *column = columns + j * count;
        for (size_t i = 0; i < count; i++)
            column[i] = j < term_count ? term_value(terms[j], points[i].size) : points[i].cost;
        for (size_t i = 0; i < count && j == term_count - 1 && tilt != 0; i++)
            column[i] *= pow(fmax(points[i].size, 1) / last, tilt);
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
    fit.error = (double)sqrtl(dot(residuals, residuals, count) / (long double)(count - unknowns));
    fit.error = fit.error <= smallest ? 0 : fit.error;
    fit.is_possible =
        isfinite(fit.error) && (growth == GROWTH_CONSTANT || fit.coefficients[growth] > 0);
    free(columns);
    return fit;
}

static double best_tilt(const Fit *fit, const Curve *curve) {
    double least = INFINITY, best = INFINITY;
    for (int step = 0; first_tilt * pow(tilt_ratio, step) <= last_tilt; step++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            double tilt = sign * first_tilt * pow(tilt_ratio, step);
            Fit tilted = fit_class(fit->growth, curve, tilt);
            if (tilted.is_possible && tilted.error < least) {
                least = tilted.error;
                best = tilt;
            }
        }
    }
    return best;
}

/* Whether the class's own term accounts for the growth, or merely bends a lower one. */
static bool leads(const Fit *fit, const Curve *curve) {
    const Measurement *first = curve->points, *last = first + curve->count - 1;
    long double rise = term_value(fit->growth, last->size) - term_value(fit->growth, first->size);
    double share = (double)(fit->coefficients[fit->growth] * rise) / (last->cost - first->cost);
    return share > 0.5 && share < 3;
}

static bool is_confirmed(const Fit *fit, const Curve *curve) {
    if (!fit->is_possible || fit->error == 0)
        return fit->is_possible;
    if (fit->growth == GROWTH_CONSTANT)
        return curve->points[curve->count / 3].cost >= curve->points[curve->count - 1].cost;
    return curve->count >= count_terms(fit->growth) + MIN_SPARE_POINTS && leads(fit, curve) &&
           fabs(best_tilt(fit, curve)) < max_tilt;
}

static Growth least_error(const Fits *fits, Growth except) {
    Growth least = GROWTH_COUNT;
    for (Growth growth = 0; growth < GROWTH_COUNT; growth++)
        if (growth != except && fits->fits[growth].is_possible &&
            (least == GROWTH_COUNT || fits->fits[growth].error < fits->fits[least].error))
            least = growth;
    return least;
}

static Fits fit_curve(const Curve *curve) {
    Fits fits = {.best = GROWTH_COUNT, .runner_up = GROWTH_COUNT, .point_count = curve->count};
    for (Growth growth = 0; growth < GROWTH_COUNT; growth++)
        fits.fits[growth] = fit_class(growth, curve, 0);
    for (Growth growth = 0; growth < GROWTH_COUNT; growth++) {
        const Fit *fit = &fits.fits[growth];
        if (is_confirmed(fit, curve) &&
            (fits.best == GROWTH_COUNT || FIT_MARGIN * fit->error < fits.fits[fits.best].error))
            fits.best = growth;
    }
    if (fits.best == GROWTH_COUNT)
        return fits;
    fits.runner_up = least_error(&fits, fits.best);
    const Fit *rival = fits.runner_up == GROWTH_COUNT ? NULL : &fits.fits[fits.runner_up];
    if (rival && FIT_MARGIN * rival->error < fits.fits[fits.best].error && leads(rival, curve))
        fits.best = fits.runner_up = GROWTH_COUNT;
    return fits;
}

static bool is_exact(const Fits *fits) {
    return fits->best != GROWTH_COUNT && fits->fits[fits->best].error == 0;
}

/* Small sizes are often special cases, so an exact fit of the others goes first. */
static Fits fit_curve_or_tail(const Curve *curve) {
    Fits whole = fit_curve(curve);
    size_t skipped = curve->count / 3;
    Curve tail = {curve->points + skipped, curve->count - skipped, curve->rounding};
    if (is_exact(&whole) || 2 * tail.points[0].size > tail.points[tail.count - 1].size)
        return whole;
    Fits rest = fit_curve(&tail);
    return is_exact(&rest) && tail.count >= count_terms(rest.best) + MIN_SPARE_POINTS ? rest
                                                                                      : whole;
}

Fits fit_growth(const Measurement *points, size_t count) {
    if (count < MIN_FIT_POINTS)
        return (Fits){.best = GROWTH_COUNT, .runner_up = GROWTH_COUNT, .point_count = count};
    Measurement *peaks = xcalloc(count, sizeof *peaks);
    size_t peak_count = 0;
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fabs(points[i].cost));
        if (!peak_count || points[i].cost >= peaks[peak_count - 1].cost)
            peaks[peak_count++] = points[i];
    }
    bool has_peaks = peak_count >= MIN_FIT_POINTS;
    Fits fits = fit_curve_or_tail(
        &(Curve){has_peaks ? peaks : points, has_peaks ? peak_count : count, noise * largest});
    free(peaks);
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
