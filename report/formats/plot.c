#include "report/formats/plot.h"

#include "support/process.h"
#include "support/text.h"

#include <math.h>
#include <string.h>

static const double X_TICKS = 10;

/* Distinct under the common kinds of colour blindness. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#555555"};
static const int markers[] = {7, 5, 9, 13, 11, 6, 4, 8};

static const char *const styles[] = {
    [PLOT_LINE_AND_POINTS] = "linespoints pointsize 0.6",
    [PLOT_LINE] = "lines",
    [PLOT_POINTS] = "points pointsize 0.6",
    [PLOT_STEPS] = "steps",
    [PLOT_BARS] = "boxes",
};

/* Between single quotes gnuplot substitutes nothing, not even backquotes. */
static void put_quoted(FILE *script, const char *before, const char *text) {
    char *valid = text_as_utf8(text ? text : "");
    fprintf(script, "%s '", before);
    for (const char *at = valid; *at; at++)
        if (*at == '\'')
            fputs("''", script);
        else
            fputc((unsigned char)*at < ' ' ? ' ' : *at, script);
    fputs("' ", script);
    free(valid);
}

static bool is_shown(const Plot *plot, PlotPoint point) {
    return isfinite(point.x) && isfinite(point.y) && (!plot->has_log_y || point.y > 0);
}

/* Ranges are explicit, because gnuplot refuses to choose one for a single value or for none. */
static void put_axes(FILE *script, const Plot *plot) {
    PlotPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < plot->series_count; i++)
        FOR_EACH (point, plot->series[i].points)
            if (is_shown(plot, *point)) {
                low = (PlotPoint){fmin(low.x, point->x), fmin(low.y, point->y)};
                high = (PlotPoint){fmax(high.x, point->x), fmax(high.y, point->y)};
            }
    if (low.x > high.x)
        low = high = (PlotPoint){1, 1};
    double margin = fmax(0.03 * (high.x - low.x), plot->has_whole_x || low.x == high.x ? 0.6 : 0);
    fprintf(script, "set xrange [%.17g:%.17g]\n", low.x - margin, high.x + margin);
    if (plot->has_whole_x && high.x - low.x <= X_TICKS)
        fputs("set xtics 1\n", script);
    if (plot->has_log_y)
        fprintf(script, "set logscale y\nset yrange [%.17g:%.17g]\n",
                pow(10, floor(log10(low.y / 1.1))), pow(10, ceil(log10(high.y * 1.1))));
    else
        fprintf(script, "set yrange [%.17g:%.17g]\n", fmin(0, 1.05 * low.y),
                high.y > 0 ? 1.05 * high.y : 1);
}

static void put_series(FILE *script, const Plot *plot) {
    fputs("plot NaN notitle", script);
    for (size_t i = 0; i < plot->series_count; i++) {
        const PlotSeries *series = &plot->series[i];
        put_quoted(script, ", '-' using 1:2 title", series->name);
        fprintf(script, "with %s linewidth 1.5 linecolor rgb '%s'", styles[series->style],
                colours[series->look % COUNT_OF(colours)]);
        if (series->style == PLOT_LINE_AND_POINTS || series->style == PLOT_POINTS)
            fprintf(script, " pointtype %d", markers[series->look % COUNT_OF(markers)]);
    }
    fputc('\n', script);
    for (size_t i = 0; i < plot->series_count; i++) {
        FOR_EACH (point, plot->series[i].points)
            if (is_shown(plot, *point))
                fprintf(script, "%.17g %.17g\n", point->x, point->y);
        fputs("e\n", script);
    }
}

static char *plot_script(const Plot *plot) {
    TextBuffer buffer;
    FILE *script = text_open(&buffer);
    fputs("set encoding utf8\n"
          "set terminal svg size 640,400 noenhanced font 'sans-serif,12' background 'white'\n"
          "set border 3 linecolor rgb '#666666'\nset tics nomirror out\n"
          "set grid ytics linetype 1 linecolor rgb '#e4e4e4'\n"
          "set key below Left reverse samplen 2 width 1 height 1\n"
          "set style fill solid 0.6\nset boxwidth 0.9 relative\nset format y '%g'\n",
          script);
    put_quoted(script, "set title", plot->title);
    put_quoted(script, "\nset xlabel", plot->x_label);
    put_quoted(script, "\nset ylabel", plot->y_label);
    fputc('\n', script);
    put_axes(script, plot);
    put_series(script, plot);
    return text_close(&buffer);
}

char *plot_svg(const Plot *plot, Error *error) {
    char *script = plot_script(plot), *svg = NULL;
    ProcessResult result;
    if (process_run((const char *[]){"gnuplot", "--default-settings", NULL}, script, &result,
                    error)) {
        const char *element = strstr(result.output, "<svg");
        if (result.status == 0 && element)
            svg = xstrdup(element);
        else
            error_set(error, "gnuplot failed: %s", result.errors);
    }
    process_result_free(&result);
    free(script);
    return svg;
}
