/* The files that `report` writes: the tables in Markdown and LaTeX, the plots, and one page. */
#include "report/tables/evaluation.h"

#include "report/formats/html.h"
#include "report/formats/plot.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* An axis is logarithmic if its values span more than this factor. */
static const double LOG_AXIS_SPAN = 50;

static const char latex_head[] = "\\documentclass{article}\n"
                                 "\\usepackage[a3paper,landscape,margin=15mm]{geometry}\n"
                                 "\\usepackage{booktabs,longtable,caption}\n"
                                 "\\setlength{\\LTcapwidth}{0.8\\textwidth}\n"
                                 "\\begin{document}\n\\small\n\n";

static const char page_style[] =
    "<style>main{max-width:none}.results{overflow-x:auto}\n"
    ".results table{font-size:13px;font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    ".results th,.results td{text-align:right;padding:2px 8px}.results .name{text-align:left}\n"
    ".results .group{text-align:center;border-left:8px solid #fff}.results th:empty{border:0}\n"
    ".results .first td{border-top:1px solid #e2e8f0}.results tbody tr:hover{background:#f1f5f9}\n"
    "</style>\n";

typedef struct {
    const char *path;
    PathList *written;
    Error *error;
} Folder;

static bool save(const Folder *folder, const char *name, const char *text) {
    char *path = xformat("%s/%s", folder->path, name);
    PUSH(*folder->written, path);
    return file_write(path, text, strlen(text), folder->error);
}

static bool save_tables(const Folder *folder, const char *name, const TableList *tables,
                        void (*put)(FILE *, const Table *), const char *head, const char *tail) {
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    fputs(head, stream);
    FOR_EACH (table, *tables)
        put(stream, table);
    fputs(tail, stream);
    char *text = text_close(&buffer);
    bool ok = save(folder, name, text);
    free(text);
    return ok;
}

typedef struct {
    const char *name, *label;
    double (*of)(const Run *);
} Measure;

static double seconds_of(const Run *run) {
    return run->seconds;
}

static double paths_of(const Run *run) {
    return (double)run->paths;
}

static const Measure measures[] = {{"time", "Seconds", seconds_of}, {"paths", "Paths", paths_of}};

static char *draw(const BenchmarkSet *set, const Benchmark *benchmark, const char *title,
                  const Measure *measure, Error *error) {
    PlotSeries series[MAX_VARIANTS];
    Plot plot = {title, "Scope", measure->label, .has_whole_x = true, .series = series};
    double least = INFINITY, most = 0;
    for (unsigned i = 0; i < set->variants.count; i++) {
        PlotPoints points = {0};
        for (size_t j = 0; j < benchmark->series[i].count; j++) {
            const Run *run = &benchmark->series[i].runs[j];
            if (run->timed_out)
                continue;
            double value = measure->of(run);
            PUSH(points, (PlotPoint){(double)run->scope, value});
            least = value > 0 ? fmin(least, value) : least;
            most = fmax(most, value);
        }
        if (points.count)
            series[plot.series_count++] =
                (PlotSeries){set->variants.items[i], .look = i, .points = points};
    }
    plot.has_log_y = most > LOG_AXIS_SPAN * least;
    char *svg = plot_svg(&plot, error);
    for (size_t i = 0; i < plot.series_count; i++)
        STACK_FREE(series[i].points);
    return svg;
}

/* Names that had to be changed or cut get the benchmark's number, which keeps them distinct. */
static char *plot_name(const Benchmark *benchmark, size_t number, const Measure *measure) {
    char *name = xformat("%.80s-%.80s", benchmark->subject, benchmark->method);
    size_t hyphen = strnlen(benchmark->subject, 80);
    bool is_changed = strlen(name) != strlen(benchmark->subject) + 1 + strlen(benchmark->method);
    for (size_t i = 0; name[i]; i++)
        if (!isalnum((unsigned char)name[i]) && name[i] != '_' && i != hyphen) {
            name[i] = '_';
            is_changed = true;
        }
    char *path = is_changed ? xformat("plots/%s-%zu-%s.svg", name, number, measure->name)
                            : xformat("plots/%s-%s.svg", name, measure->name);
    free(name);
    return path;
}

static bool add_plots(const Folder *folder, FILE *page, const BenchmarkSet *set, size_t number) {
    const Benchmark *benchmark = &set->benchmarks.items[number];
    char *title = xformat("%s.%s", benchmark->subject, benchmark->method);
    fputs("<div class=\"row\">\n", page);
    bool ok = true;
    for (const Measure *measure = measures; ok && measure < measures + COUNT_OF(measures);
         measure++) {
        char *svg = draw(set, benchmark, title, measure, folder->error),
             *name = plot_name(benchmark, number, measure);
        ok = svg && save(folder, name, svg);
        if (ok)
            fprintf(page, "<figure>%s</figure>\n", svg);
        free(name);
        free(svg);
    }
    fputs("</div>\n", page);
    free(title);
    return ok;
}

static bool save_page(const Folder *folder, const BenchmarkSet *studies, const TableList *tables) {
    TextBuffer buffer;
    FILE *page = text_open(&buffer);
    html_begin(page, "lazyheap results");
    fprintf(page, "%s<h1>lazyheap results</h1>\n", page_style);
    FOR_EACH (table, *tables) {
        fputs("<section>\n", page);
        table_put_html(page, table);
        fputs("</section>\n", page);
    }
    if (studies->benchmarks.count)
        fputs("<section>\n<h2>Time and paths against scope</h2>\n"
              "<p>Lines can coincide. A logarithmic axis leaves out values of zero.</p>\n",
              page);
    bool ok = true;
    for (size_t i = 0; ok && i < studies->benchmarks.count; i++)
        ok = add_plots(folder, page, studies, i);
    if (studies->benchmarks.count)
        fputs("</section>\n", page);
    html_end(page);
    char *text = text_close(&buffer);
    ok = ok && save(folder, "tables.html", text);
    free(text);
    return ok;
}

bool evaluation_write(const Evaluation *evaluation, const TableList *tables, const char *path,
                      PathList *written, Error *error) {
    Folder folder = {path, written, error};
    char *deepest = xformat("%s%s", path, evaluation->studies.benchmarks.count ? "/plots" : "");
    bool ok = directory_make(deepest, error) &&
              save_tables(&folder, "tables.md", tables, table_put_markdown, "", "") &&
              save_tables(&folder, "tables.tex", tables, table_put_latex, latex_head,
                          "\\end{document}\n") &&
              save_page(&folder, &evaluation->studies, tables);
    free(deepest);
    return ok;
}
