/* Which class of growth explains some costs. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Simplest first. */
typedef enum {
    GROWTH_CONSTANT,
    GROWTH_LOG,
    GROWTH_LINEAR,
    GROWTH_LINEAR_LOG,
    GROWTH_SQUARE,
    GROWTH_CUBE,
    GROWTH_EXPONENTIAL,
    GROWTH_COUNT
} Growth;

enum { MAX_FIT_TERMS = 4, MIN_FIT_POINTS = 3, FIT_MARGIN = 2 };

extern const char *const growth_names[GROWTH_COUNT];

typedef struct {
    double size, cost;
} Measurement;

/* The least-squares sum of a class's own term and some lower ones. */
typedef struct {
    Growth growth;
    bool is_possible; /* There are more points than terms, and its own term is positive. */
    double coefficients[GROWTH_COUNT];
    double error; /* The standard error of the residuals. */
} Fit;

typedef struct {
    Fit fits[GROWTH_COUNT];
    Growth best, runner_up; /* GROWTH_COUNT if there is none. */
    size_t point_count;     /* How many were fitted. */
} Fits;

/* Fits the points that no smaller size exceeds, since growth is about upper bounds. The best is the
 * simplest confirmed class that no other beats by FIT_MARGIN. */
Fits fit_growth(const Measurement *points, size_t count);

double fit_value(const Fit *fit, double size);

/* "0.5 n^2 - 0.5 n". Free it. */
char *fit_text(const Fit *fit);
