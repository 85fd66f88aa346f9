/* Plots as SVG, drawn by gnuplot. All text in them is shown as it is. */
#pragma once

#include "support/error.h"
#include "support/stack.h"

typedef struct {
    double x, y;
} PlotPoint;

typedef STACK(PlotPoint) PlotPoints;

typedef enum { PLOT_LINE_AND_POINTS, PLOT_LINE, PLOT_POINTS, PLOT_STEPS, PLOT_BARS } PlotStyle;

typedef struct {
    const char *name; /* In the legend, unless NULL. */
    PlotStyle style;
    unsigned look; /* Series with the same number have the same colour and marker. */
    PlotPoints points;
} PlotSeries;

typedef struct {
    const char *title, *x_label, *y_label; /* Each may be NULL. */
    bool has_whole_x;                      /* Ticks on whole numbers only. */
    bool has_log_y;                        /* Points at or below zero are left out. */
    const PlotSeries *series;
    size_t series_count;
} Plot;

/* An <svg> element, fit for a file or for inclusion in HTML. NULL on error. */
char *plot_svg(const Plot *plot, Error *error);
