#include "report/verdicts/page.h"

#include "report/formats/html.h"
#include "report/heaps/heap.h"
#include "report/verdicts/coverage.h"
#include "report/verdicts/explanation.h"
#include "report/verdicts/sequence.h"
#include "report/verdicts/source_view.h"
#include "report/verdicts/text.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

static void put_taken(FILE *page, const char *tag, char *text) {
    html_element(page, tag, text);
    free(text);
}

static void put_placed(FILE *page, const char *tag, const json_t *object, const char *text) {
    char *place = full_place_of(object);
    put_taken(page, tag, xformat("%s%s%s", place, *place ? ": " : "", text));
    free(place);
}

/* Saves failure[key]'s picture beside the reproducer, and notes where. */
static bool save_picture(json_t *failure, const char *key, const char *svg, Error *error) {
    const char *reproducer = text_at(failure, "reproducer");
    if (strlen(reproducer) < strlen(".c"))
        return true;
    int stem = (int)(strlen(reproducer) - strlen(".c"));
    char *svg_path = xformat("%.*s-%s.svg", stem, reproducer, key);
    char *dot_path = xformat("%.*s-%s.dot", stem, reproducer, key);
    json_t *heap = json_object_get(failure, key);
    char *dot = heap_dot(heap);
    bool is_saved = file_write(dot_path, dot, strlen(dot), error) &&
                    file_write(svg_path, svg, strlen(svg), error);
    if (is_saved)
        json_object_set_new(heap, "picture", json_path(svg_path));
    free(dot);
    free(dot_path);
    free(svg_path);
    return is_saved;
}

static bool put_heap(FILE *page, json_t *failure, const char *key, const char *title,
                     Error *error) {
    const json_t *heap = json_object_get(failure, key);
    char *svg = heap_svg(heap, error);
    bool is_saved = svg && save_picture(failure, key, svg, error);
    fputs("<figure>\n", page);
    html_element(page, "h3", title);
    fputs(svg ? svg : "", page);
    TextBuffer text;
    heap_print(text_open(&text), heap, 2);
    put_taken(page, "pre", text_close(&text));
    fputs("</figure>\n", page);
    free(svg);
    return is_saved;
}

/* Only the last few heaps are drawn, since each picture takes a process. */
static bool put_sequence(FILE *page, const json_t *failure, Error *error) {
    enum { MAX_PICTURES = 12 };
    put_taken(page, "h3", sequence_title(failure));
    TextBuffer text;
    print_failure_input(text_open(&text), failure, 0);
    put_taken(page, "pre", text_close(&text));
    fputs("<div class=\"row\">\n", page);
    bool is_drawn = true;
    FOR_EACH_AT (call, failure, "sequence") {
        if (call_index + MAX_PICTURES < count_at(failure, "sequence") || !is_drawn)
            continue;
        char *svg = heap_svg(json_object_get(call, "heap"), error);
        is_drawn = svg != NULL;
        fputs("<figure>\n", page);
        put_taken(page, "h3", xformat("%zu. %s", call_index + 1, text_at(call, "call")));
        fprintf(page, "%s</figure>\n", svg ? svg : "");
        free(svg);
    }
    fputs("</div>\n", page);
    return is_drawn;
}

static bool put_input(FILE *page, json_t *failure, Error *error) {
    bool has_cause = json_object_get(failure, "rejection");
    fprintf(page, "<div class=\"row%s\">\n", has_cause ? " cause-first" : "");
    char *title = failure_input_title(failure);
    bool has_input = put_heap(page, failure, "input", title, error);
    bool has_final = put_heap(page, failure, "final",
                              has_cause ? "Final heap: changes in yellow, the cause in red"
                                        : "Final heap: changes in yellow",
                              error);
    free(title);
    fputs("</div>\n", page);
    return has_input && has_final;
}

static void put_reproducer(FILE *page, const char *path) {
    Error unread = {0};
    char *source = file_read_text(path, &unread);
    if (source) {
        fputs("<details>\n", page);
        put_taken(page, "summary", xformat("Reproducer: %s", path));
        put_taken(page, "pre", source);
        fputs("</details>\n", page);
    }
    error_free(&unread);
}

static void put_excerpt(FILE *page, const json_t *place) {
    TextBuffer text;
    print_excerpt(text_open(&text), place);
    if (*text_close(&text))
        html_element(page, "pre", text.bytes);
    free(text.bytes);
}

static void put_calls(FILE *page, const json_t *holder, const char *title) {
    fprintf(page, "<h3>%s</h3>\n<ol>\n", title);
    FOR_EACH_AT (call, holder, "calls")
        put_placed(page, "li", call, text_at(call, "function"));
    fputs("</ol>\n", page);
}

/* Text in `backticks` becomes code. */
static void put_sentence(FILE *page, char *text) {
    char *start = strchr(text, '`'), *end = strrchr(text, '`');
    if (start == end) {
        text_put_markup(page, text);
        return;
    }
    *start = *end = '\0';
    text_put_markup(page, text);
    html_element(page, "code", start + 1);
    text_put_markup(page, end + 1);
}

static void put_rejection(FILE *page, const json_t *rejection) {
    char *title = rejection_title(rejection), *variables = rejection_variables_text(rejection);
    char *place = full_place_of(rejection);
    fputs("<div class=\"why\">\n<h3>", page);
    put_sentence(page, title);
    fputs("</h3>\n", page);
    put_taken(page, "p class=\"muted\"",
              xformat("In %s at %s", text_at(rejection, "function"), place));
    put_excerpt(page, rejection);
    fputs("<table>\n", page);
    if (*variables) {
        fputs("<tr><td>with</td>", page);
        html_element(page, "td colspan=\"2\" class=\"value\"", variables);
    }
    FOR_EACH_AT (read, rejection, "reads") {
        fprintf(page, "<tr><td>%s</td>", flag_at(read, "is_tested") ? "reading" : "after reading");
        put_taken(page, "td class=\"value marked\"", read_text(read));
        put_taken(page, "td", read_origin_text(read));
    }
    fputs("</table>\n</div>\n", page);
    free(place);
    free(variables);
    free(title);
}

static void put_hints(FILE *page, const json_t *holder) {
    FOR_EACH_AT (hint, holder, "hints") {
        html_element(page, "p class=\"hint\"", text_at(hint, "message"));
        FOR_EACH_AT (rule, hint, "rules")
            html_element(page, "pre", json_is_string(rule) ? json_string_value(rule) : "");
    }
}

bool page_put_failure(FILE *page, json_t *failure, Error *error) {
    fputs("<section class=\"failure\">\n", page);
    put_taken(page, "h2", xformat("%s: %s", text_at(failure, "entry"), text_at(failure, "kind")));
    put_placed(page, "pre class=\"caller\"", failure, text_at(failure, "message"));
    const json_t *rejection = json_object_get(failure, "rejection");
    if (rejection)
        put_rejection(page, rejection);
    else
        put_excerpt(page, failure);
    put_hints(page, failure);
    bool is_drawn = is_sequence_failure(failure) ? put_sequence(page, failure, error)
                                                 : put_input(page, failure, error);

    if (json_object_get(failure, "reachable")) {
        TextBuffer text;
        print_reachability(text_open(&text), failure, 0);
        put_taken(page, "pre", text_close(&text));
    }
    put_calls(page, failure, "Call stack");
    if (rejection)
        put_calls(page, rejection, "Calls that led to the condition");
    put_reproducer(page, text_at(failure, "reproducer"));
    fputs("</section>\n", page);
    return is_drawn;
}

static void put_no_input(FILE *page, const json_t *no_input) {
    if (json_object_get(no_input, "candidate")) {
        put_taken(
            page, "h3",
            xformat("Of the candidates that were rejected at scope %lld, this one got furthest",
                    integer_at(no_input, "scope")));
        TextBuffer text;
        heap_print(text_open(&text), json_object_get(no_input, "candidate"), 2);
        put_taken(page, "pre", text_close(&text));
        put_rejection(page, json_object_get(no_input, "rejection"));
    }
    put_hints(page, no_input);
}

static void put_remarks(FILE *page, const json_t *holder, const char *key, const char *title) {
    if (!count_at(holder, key))
        return;
    fprintf(page, "<h3>%s</h3>\n<ul>\n", title);
    FOR_EACH_AT (remark, holder, key)
        put_placed(page, "li", remark, text_at(remark, "message"));
    fputs("</ul>\n", page);
}

static void put_entry(FILE *page, const json_t *document, const json_t *entry) {
    char *verdict = entry_verdict_text(entry);
    fputs("<section>\n", page);
    put_taken(page, "h2", xformat("%s %s", text_at(entry, "entry"), verdict));
    free(verdict);
    put_taken(page, "p class=\"muted\"", xformat("Paths: %lld", integer_at(entry, "paths")));
    put_remarks(page, entry, "gaps", "Why it is incomplete");
    put_no_input(page, json_object_get(entry, "no_input"));
    put_remarks(page, entry, "notes", "Notes");
    fputs("<h3>Bounds and assumptions</h3>\n<ul>\n", page);
    FOR_EACH_AT (bound, entry, "bounds")
        if (json_is_string(bound))
            html_element(page, "li", json_string_value(bound));
    put_taken(page, "li", settings_text(document));
    fputs("</ul>\n</section>\n", page);
}

static bool put_audit(FILE *page, const json_t *audit, Error *error) {
    const json_t *unbuilt = json_object_get(audit, "unbuilt");
    char *svg = unbuilt ? heap_svg(unbuilt, error) : xstrdup("");
    TextBuffer text;
    print_audit(text_open(&text), audit);
    fputs("<section>\n", page);
    put_taken(page, "pre", text_close(&text));
    fprintf(page, "%s</section>\n", svg ? svg : "");
    bool is_drawn = svg != NULL;
    free(svg);
    return is_drawn;
}

static void put_unreached(FILE *page, const json_t *document) {
    if (!count_at(document, "unreached"))
        return;
    fputs("<section>\n<h2>What no path reached</h2>\n<ul>\n", page);
    FOR_EACH_AT (place, document, "unreached") {
        char *text = unreached_text(place);
        char *where = place_of(place);
        put_taken(page, "li", xformat("%s: %s", where, text));
        free(where);
        free(text);
    }
    fputs("</ul>\n</section>\n", page);
}

static void put_heading(FILE *page, const json_t *document) {
    const char *verdict = text_at(document, "verdict");
    TextBuffer names;
    FILE *stream = text_open(&names);
    FOR_EACH_AT (file, document, "files")
        if (json_is_string(file))
            fprintf(stream, "%s%s", file_index ? ", " : "", basename(json_string_value(file)));
    char *title = xformat("lazyheap: %s %s", text_close(&names), verdict);
    html_begin(page, title);
    fputs("<h1>", page);
    text_put_markup(page, names.bytes);
    fputs(" <span class=\"verdict ", page);
    text_put_markup(page, verdict);
    fputs("\">", page);
    text_put_markup(page, verdict);
    fputs("</span></h1>\n", page);
    if (count_at(document, "entries"))
        put_taken(page, "p class=\"muted\"", effort_text(document));
    put_remarks(page, document, "gaps", "Why it is incomplete");
    free(title);
    free(names.bytes);
}

char *page_path(const char *directory) {
    return xformat("%s/report.html", directory);
}

bool page_write(json_t *document, const char *directory, Error *error) {
    if (!directory_make(directory, error))
        return false;
    TextBuffer html;
    FILE *page = text_open(&html);
    put_heading(page, document);
    bool has_pictures = true;
    FOR_EACH_AT (failure, document, "failures")
        has_pictures = page_put_failure(page, failure, error) && has_pictures;
    FOR_EACH_AT (entry, document, "entries")
        put_entry(page, document, entry);
    if (json_object_get(document, "audit"))
        has_pictures = put_audit(page, json_object_get(document, "audit"), error) && has_pictures;
    put_unreached(page, document);
    source_view_put(page, document);
    html_end(page);
    text_close(&html);

    char *path = page_path(directory);
    bool is_written = file_write(path, html.bytes, html.size, error);
    if (is_written)
        json_object_set_new(document, "report", json_path(path));
    free(path);
    free(html.bytes);
    return is_written && has_pictures;
}
