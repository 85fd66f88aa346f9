#include "report/analyses/complexity.h"

#include "report/formats/html.h"
#include "report/formats/plot.h"
#include "report/verdicts/text.h"

enum { CURVE_POINTS = 100 };

static json_t *fit_json(const Fits *fits, Growth growth) {
    if (growth == GROWTH_COUNT)
        return json_null();
    const Fit *fit = &fits->fits[growth];
    return json_pack("{ss so sf}", "class", growth_names[growth], "fit",
                     json_take_text(fit_text(fit)), "error", fit->error);
}

json_t *complexity_document(const Complexity *complexity, const json_t *last, json_t *findings) {
    static const char *const kept[] = {"entry",  "search", "seed",    "reward", "unit",
                                       "inside", "scope",  "weights", "worst",  "bounds"};
    json_t *points = json_array();
    FOR_EACH (point, complexity->points)
        json_array_append_new(
            points, json_pack("{si so sb so? sI sf}", "size", point->size, "cost",
                              reward_json(point->cost), "exact", point->is_exact, "max_objects",
                              point->max_objects ? json_integer(point->max_objects) : NULL,
                              "samples", (json_int_t)point->samples, "seconds", point->seconds));
    Fits fits = complexity_fit(complexity);
    json_t *document = json_pack("{so sn sn so si sI}", "points", points, "class", "fit",
                                 "runner_up", fit_json(&fits, fits.runner_up), "margin", FIT_MARGIN,
                                 "fitted", (json_int_t)fits.point_count);
    if (fits.best != GROWTH_COUNT)
        json_object_update_new(document, fit_json(&fits, fits.best));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_object_set(document, kept[i], json_object_get(last, kept[i]));
    json_object_update(document, findings);
    return document;
}

static char *csv_text(const Complexity *complexity) {
    TextBuffer text;
    FILE *csv = text_open(&text);
    fputs("Size,Cost,Exact,Samples,Seconds\n", csv);
    FOR_EACH (point, complexity->points)
        fprintf(csv, "%d,%.17g,%s,%llu,%.3f\n", point->size, point->cost,
                point->is_exact ? "yes" : "no", (unsigned long long)point->samples, point->seconds);
    return text_close(&text);
}

static char *complexity_svg(const json_t *document, const Complexity *complexity, Error *error) {
    PlotSeries all[] = {{.name = text_at(document, "fit"), .style = PLOT_LINE, .look = 2},
                        {.name = "exact", .style = PLOT_POINTS},
                        {.name = "lower bound", .style = PLOT_POINTS, .look = 1},
                        {.name = "fewer objects", .style = PLOT_POINTS, .look = 3}};
    FOR_EACH (point, complexity->points)
        PUSH(all[point->is_exact      ? 1
                 : point->max_objects ? 3
                                      : 2]
                 .points,
             (PlotPoint){point->size, point->cost});
    Fits fits = complexity_fit(complexity);
    double first = complexity->points.items[0].size, span = TOP(complexity->points).size - first;
    for (int i = 0; fits.best != GROWTH_COUNT && i <= CURVE_POINTS; i++) {
        double size = first + span * i / CURVE_POINTS;
        PUSH(all[0].points, (PlotPoint){size, fit_value(&fits.fits[fits.best], size)});
    }
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].points.count)
            all[count++] = all[i];
    char *measure = measure_text(document);
    Plot plot = {"Worst cost by size", "size n",      measure,
                 .has_whole_x = true,  .series = all, .series_count = count};
    char *svg = plot_svg(&plot, error);
    free(measure);
    for (size_t i = 0; i < count; i++)
        STACK_FREE(all[i].points);
    return svg;
}

static void print_points(FILE *stream, const json_t *document) {
    fprintf(stream, "%6s %12s  %-12s %9s %9s\n", "size", "cost", "", "samples", "seconds");
    FOR_EACH_AT (point, document, "points") {
        char *cost = reward_text(number_at(point, "cost"));
        fprintf(stream, "%6lld %12s  %-12s %9lld %9.3f", integer_at(point, "size"), cost,
                flag_at(point, "exact") ? "exact" : "lower bound", integer_at(point, "samples"),
                number_at(point, "seconds"));
        if (integer_at(point, "max_objects"))
            fprintf(stream, "  at most %lld objects: not fitted", integer_at(point, "max_objects"));
        fputc('\n', stream);
        free(cost);
    }
}

static void print_fits(FILE *stream, const json_t *document) {
    if (integer_at(document, "fitted") < MIN_FIT_POINTS) {
        fprintf(stream, "A fit needs at least %d sizes, with their inputs not limited.\n",
                MIN_FIT_POINTS);
        return;
    }
    if (!*text_at(document, "class")) {
        fputs("Growth: none of the classes fits (", stream);
        for (Growth growth = 0; growth < GROWTH_COUNT; growth++)
            fprintf(stream, "%s%s", growth ? ", " : "", growth_names[growth]);
        fputs("). If the costs belong to one, more sizes will show it.\n", stream);
        return;
    }
    fprintf(stream, "Growth: %s, as %s (error %.3g)\n", text_at(document, "class"),
            text_at(document, "fit"), number_at(document, "error"));
    const json_t *other = json_object_get(document, "runner_up");
    if (json_is_object(other))
        fprintf(stream, "Runner-up: %s, as %s (error %.3g)\n", text_at(other, "class"),
                text_at(other, "fit"), number_at(other, "error"));
    fprintf(stream, "A simpler class is preferred unless its error is over %d times the least.\n",
            FIT_MARGIN);
}

static char *title_text(const json_t *document) {
    char *measure = measure_text(document), *search = search_text(document);
    char *title =
        xformat("Worst case of %s, in %s (%s)", text_at(document, "entry"), measure, search);
    free(measure);
    free(search);
    return title;
}

static void put_printed(FILE *page, void (*print)(FILE *, const json_t *), const json_t *document) {
    TextBuffer text;
    print(text_open(&text), document);
    html_element(page, "pre", text_close(&text));
    free(text.bytes);
}

bool complexity_save(json_t *document, const Complexity *complexity, const char *directory,
                     Error *error) {
    char *csv = csv_text(complexity), *title = title_text(document);
    bool is_whole = save_named(document, "csv", directory, "complexity.csv", csv, error);
    char *svg = complexity->points.count ? complexity_svg(document, complexity, error) : NULL;
    if (complexity->points.count)
        is_whole = svg && save_named(document, "plot", directory, "complexity.svg", svg, error) &&
                   is_whole;
    TextBuffer html;
    FILE *page = text_open(&html);
    html_begin(page, title);
    html_element(page, "h1", title);
    put_printed(page, print_fits, document);
    fprintf(page, "<section style=\"display:flex;gap:24px\">\n<figure>\n%s</figure>\n",
            svg ? svg : "");
    put_printed(page, print_points, document);
    fputs("</section>\n", page);
    is_whole = page_put_worst_case(page, document, error) && is_whole;
    free(svg);
    free(csv);
    free(title);
    return page_finish(&html, document, directory, error) && is_whole;
}

void print_complexity(FILE *stream, const json_t *document) {
    FOR_EACH_AT (failure, document, "failures")
        print_failure(stream, failure);
    char *title = title_text(document);
    fprintf(stream, "%s\n", title);
    free(title);
    print_points(stream, document);
    print_remarks(stream, document, "gaps", "incomplete");
    print_remarks(stream, document, "notes", "note");
    print_fits(stream, document);
    static const char *const files[][2] = {
        {"csv", "Table"}, {"plot", "Plot"}, {"report", "Report, with the worst input"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (*text_at(document, files[i][0]))
            fprintf(stream, "%s: %s\n", files[i][1], text_at(document, files[i][0]));
}
