#include "report/analyses/sampling.h"

#include "report/formats/html.h"
#include "report/formats/plot.h"
#include "report/heaps/heap.h"
#include "report/verdicts/page.h"
#include "report/verdicts/text.h"

#include <inttypes.h>

enum { MAX_DRAWN_EDGES = 48, MAX_WIDTH = 12 };

static void put_taken(FILE *page, const char *tag, char *text) {
    html_element(page, tag, text);
    free(text);
}

/* Frees the picture. */
static bool put_figure(FILE *page, char *svg, const char *caption) {
    if (!svg)
        return false;
    fprintf(page, "<figure>\n%s<figcaption>%s</figcaption>\n</figure>\n", svg, caption);
    free(svg);
    return true;
}

static char *history_svg(const Statistics *statistics, const char *measure, Error *error) {
    PlotSeries series[] = {{.name = "a sample", .style = PLOT_POINTS},
                           {.name = "the best so far", .style = PLOT_STEPS, .look = 1}};
    FOR_EACH (each, statistics->history)
        PUSH(series[0].points, (PlotPoint){(double)each->sample, each->reward});
    FOR_EACH (each, statistics->improvements)
        PUSH(series[1].points, (PlotPoint){(double)each->sample, each->reward});
    PUSH(series[1].points, (PlotPoint){(double)statistics->samples, statistics->best});
    Plot plot = {"Reward over time",  "sample",         measure,
                 .has_whole_x = true, .series = series, .series_count = COUNT_OF(series)};
    char *svg = plot_svg(&plot, error);
    STACK_FREE(series[0].points);
    STACK_FREE(series[1].points);
    return svg;
}

static char *histogram_svg(const json_t *document, const char *measure, Error *error) {
    PlotSeries bars = {.style = PLOT_BARS};
    FOR_EACH_AT (bin, document, "histogram")
        PUSH(bars.points, (PlotPoint){(number_at(bin, "low") + number_at(bin, "high")) / 2,
                                      number_at(bin, "count")});
    Plot plot = {"Histogram",         measure,         "samples",
                 .has_whole_x = true, .series = &bars, .series_count = 1};
    char *svg = plot_svg(&plot, error);
    STACK_FREE(bars.points);
    return svg;
}

static void put_tree_node(FILE *dot, const Sampler *sampler, const Edge *edge, size_t number) {
    bool is_best = edge->visits && edge->best == sampler->statistics.best;
    fprintf(dot, "n%zu [fillcolor=\"%s\" color=\"%s\" penwidth=%d label=\"", number,
            edge->is_closed ? "#e2e8f0" : "white", is_best ? "#b91c1c" : "#64748b",
            is_best ? 2 : 1);
    if (edge->visits)
        fprintf(dot, "%" PRIu64 " sample%s\\nmean %.4g, best %.6g", edge->visits,
                edge->visits == 1 ? "" : "s", edge->total / (double)edge->visits, edge->best);
    else
        fputs(edge->is_closed ? "no path" : "not tried", dot);
    fputs("\"];\n", dot);
}

/* Breadth first, for as many whole forks as fit. */
static char *tree_svg(const Sampler *sampler, Error *error) {
    TextBuffer text;
    FILE *dot = text_open(&text);
    fputs("digraph { rankdir=LR; nodesep=0.08; ranksep=0.2; edge [fontname=Helvetica fontsize=9];\n"
          "node [shape=box style=\"filled,rounded\" fontname=Helvetica fontsize=9 height=0.3];\n",
          dot);
    STACK(const Edge *) drawn = {0};
    PUSH(drawn, &sampler->tree.root);
    for (size_t number = 0, level = 0, level_end = 1; number < drawn.count; number++) {
        if (number == level_end) {
            level++;
            level_end = drawn.count;
        }
        put_tree_node(dot, sampler, drawn.items[number], number);
        const TreeFork *fork = level < KEPT_LEVELS ? drawn.items[number]->fork : NULL;
        uint32_t count = !fork ? 0 : fork->count < MAX_WIDTH ? fork->count : MAX_WIDTH;
        if (drawn.count + count > MAX_DRAWN_EDGES)
            continue;
        for (uint32_t i = 0; i < count; i++) {
            char *label = turn_text(turn_info(&sampler->tree, fork->first + i));
            fprintf(dot, "n%zu -> n%zu [label=\"%s\"];\n", number, drawn.count, label);
            free(label);
            PUSH(drawn, &fork->edges[i]);
        }
    }
    fputs("}\n", dot);
    char *svg = graph_svg(text_close(&text), error);
    free(text.bytes);
    STACK_FREE(drawn);
    return svg;
}

static void put_list(FILE *page, const json_t *holder, const char *key, const char *title) {
    if (!count_at(holder, key))
        return;
    fprintf(page, "<details%s><summary>%s</summary>\n<ul>\n",
            count_at(holder, key) <= MAX_WIDTH ? " open" : "", title);
    FOR_EACH_AT (item, holder, key) {
        char *place = place_of(item);
        put_taken(
            page, "li",
            xformat("%s%s%s", place, *place ? ": " : "",
                    json_is_string(item) ? json_string_value(item) : text_at(item, "message")));
        free(place);
    }
    fputs("</ul></details>\n", page);
}

bool page_put_worst_case(FILE *page, const json_t *document, Error *error) {
    const json_t *worst = json_object_get(document, "worst"),
                 *input = json_object_get(worst, "input");
    if (!worst)
        return true;
    fprintf(page, "<section>\n<h2>Worst input at scope %lld</h2>\n", integer_at(document, "scope"));
    bool is_drawn = !count_at(input, "objects") || put_figure(page, heap_svg(input, error), "");
    if (input) {
        TextBuffer text;
        heap_print(text_open(&text), input, 0);
        put_taken(page, "pre", text_close(&text));
        put_taken(page, "p", xformat("Reproducer: %s", text_at(worst, "reproducer")));
    } else {
        html_element(page, "p", "No valid input was found for the costliest path.");
    }
    put_list(page, worst, "conditions", "Its path's condition");
    fputs("</section>\n", page);
    return is_drawn;
}

bool page_finish(TextBuffer *html, json_t *document, const char *directory, Error *error) {
    FILE *page = html->stream;
    bool is_whole = true;
    FOR_EACH_AT (failure, document, "failures")
        is_whole = page_put_failure(page, failure, error) && is_whole;
    if (count_at(document, "gaps") + count_at(document, "notes") + count_at(document, "bounds")) {
        fputs("<section>\n", page);
        put_list(page, document, "gaps", "Why it is incomplete");
        put_list(page, document, "notes", "Notes");
        put_list(page, document, "bounds", "Bounds and assumptions");
        fputs("</section>\n", page);
    }
    html_end(page);
    is_whole = save_named(document, "report", directory, "report.html", text_close(html), error) &&
               is_whole;
    free(html->bytes);
    return is_whole;
}

bool sample_page_write(json_t *document, const Sampler *sampler, const char *directory,
                       Error *error) {
    TextBuffer html, outcome;
    FILE *page = text_open(&html);
    char *search = search_text(document), *measure = measure_text(document);
    char *title = xformat("Sampling %s at scope %d (%s)", text_at(document, "entry"),
                          sampler->space->scope, search);
    html_begin(page, title);
    put_taken(page, "h1", title);
    if (count_at(document, "failures"))
        fputs("<p><span class=\"verdict fails\">fails</span></p>\n", page);
    print_sample_outcome(text_open(&outcome), document);
    put_taken(page, "pre", text_close(&outcome));
    bool is_whole = true;
    if (sampler->statistics.samples) {
        fputs("<section style=\"display:flex;gap:24px\">\n", page);
        is_whole = put_figure(page, history_svg(&sampler->statistics, measure, error),
                              "At most a thousand samples are drawn, evenly spaced.") &&
                   put_figure(page, histogram_svg(document, measure, error), "All the samples.");
        fputs("</section>\n<section>\n<h2>Search tree</h2>\n", page);
        is_whole =
            put_figure(
                page, tree_svg(sampler, error),
                "The first forks. Grey subtrees are closed, and red ones hold the best reward.") &&
            is_whole;
        fputs("</section>\n", page);
    }
    is_whole = page_put_worst_case(page, document, error) && is_whole;
    free(search);
    free(measure);
    return page_finish(&html, document, directory, error) && is_whole;
}
