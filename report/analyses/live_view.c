#include "report/analyses/live_view.h"

#include "report/analyses/sampling.h"
#include "support/stop.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { CHART_COLUMNS = 60, CHART_ROWS = 3, EIGHTHS = 8, TREE_LEVELS = 2, TREE_WIDTH = 2 };

static const double frame_seconds = 0.25;

/* Heights go from 0 to 1. */
static void put_chart(FILE *frame, const double *heights, size_t count) {
    static const char *const blocks[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    for (int row = CHART_ROWS - 1; row >= 0; row--) {
        fputs("  ", frame);
        for (size_t i = 0; i < count; i++)
            fputs(blocks[(int)fmin(fmax(ceil((heights[i] * CHART_ROWS - row) * EIGHTHS), 0),
                                   EIGHTHS)],
                  frame);
        fputc('\n', frame);
    }
}

static void put_history(FILE *frame, const Statistics *statistics) {
    const ObservationList *history = &statistics->history;
    size_t columns = history->count < CHART_COLUMNS ? history->count : CHART_COLUMNS;
    double heights[CHART_COLUMNS] = {0}, span = statistics->best - statistics->least + 1;
    for (size_t i = 0; i < history->count; i++) {
        double *height = &heights[i * columns / history->count];
        *height = fmax(*height, (history->items[i].reward - statistics->least + 1) / span);
    }
    fputs("Reward over time\n", frame);
    put_chart(frame, heights, columns);
}

static void put_histogram(FILE *frame, const Statistics *statistics) {
    Histogram bins = statistics_histogram(statistics, CHART_COLUMNS);
    double heights[CHART_COLUMNS] = {0}, tallest = 1;
    FOR_EACH (bin, bins)
        tallest = fmax(tallest, (double)bin->count);
    size_t width = CHART_COLUMNS / bins.count;
    for (size_t bin = 0; bin < bins.count; bin++)
        for (size_t i = 0; i < width; i++)
            heights[bin * width + i] = (double)bins.items[bin].count / tallest;
    fprintf(frame, "Histogram, from %.6g to %.6g\n", statistics->least, statistics->best);
    put_chart(frame, heights, width * bins.count);
    STACK_FREE(bins);
}

static void put_tree(FILE *frame, const Tree *tree, const TreeFork *fork, int level) {
    for (uint32_t i = 0; fork && level <= TREE_LEVELS && i < fork->count && i < TREE_WIDTH; i++) {
        const Edge *edge = &fork->edges[i];
        char *label = turn_text(turn_info(tree, fork->first + i));
        fprintf(frame, "%*s%s: %" PRIu64 " samples, best %.6g%s\n", 2 * level, "", label,
                edge->visits, edge->best, edge->is_closed ? ", closed" : "");
        free(label);
        put_tree(frame, tree, edge->fork, level + 1);
    }
}

static void erase(void *context, const Sampler *sampler) {
    (void)sampler;
    LiveView *view = context;
    if (view->lines)
        fprintf(stderr, "\033[%dF\033[%dM", view->lines, view->lines);
    view->lines = 0;
}

/* Lines do not wrap, and no more are drawn than the window has, so that they can be erased. */
static void show(LiveView *view, char *frame) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    erase(view, NULL);
    char *end = frame;
    for (; *end && (!window.ws_row || view->lines + 1 < window.ws_row); view->lines++)
        end = strchr(end, '\n') + 1;
    fprintf(stderr, "\033[?7l%.*s\033[?7h", (int)(end - frame), frame);
}

static void draw(void *context, const Sampler *sampler, double reward) {
    (void)reward;
    LiveView *view = context;
    double now = sampler->started + sampler->seconds;
    if (now < view->next_frame)
        return;
    view->next_frame = now + frame_seconds;
    const Statistics *statistics = &sampler->statistics;
    TextBuffer text;
    FILE *frame = text_open(&text);
    fprintf(frame, "%s at scope %d: %" PRIu64 " samples in %.1f s\n", sampler->space->entry->name,
            sampler->space->scope, statistics->samples, sampler->seconds);
    fprintf(frame, "Best %.6g (at sample %" PRIu64 "), mean %.4g, deviation %.3g\n",
            statistics->best, TOP(statistics->improvements).sample, (double)statistics->mean,
            statistics_deviation(statistics));
    put_history(frame, statistics);
    put_histogram(frame, statistics);
    fputs("Search tree\n", frame);
    put_tree(frame, &sampler->tree, sampler->tree.root.fork, 1);
    show(view, text_close(&text));
    free(text.bytes);
}

Observer live_view_observer(LiveView *view) {
    if (!isatty(STDERR_FILENO))
        return (Observer){0};
    view->next_frame = clock_seconds() + frame_seconds;
    return (Observer){.on_sample = draw, .on_end = erase, .context = view};
}
