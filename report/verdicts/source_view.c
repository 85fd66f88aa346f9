#include "report/verdicts/source_view.h"

#include "report/formats/html.h"
#include "report/verdicts/explanation.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

/* Marks are kept as marks[file][line] = {"class": ..., "notes": [...]}. A later class wins. */
static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, json_object());
    return json_object_get(object, key);
}

static void mark(json_t *marks, const char *file, long long line, const char *class,
                 const char *note) {
    if (!*file)
        return;
    char key[24];
    snprintf(key, sizeof key, "%lld", line);
    json_t *marked = member(member(marks, file), key);
    json_object_set_new(marked, "class", json_string(class));
    if (note)
        json_object_set_new(member(marked, "notes"), note, json_true());
}

static void mark_place(json_t *marks, const json_t *place, const char *class, const char *note) {
    mark(marks, text_at(place, "file"), integer_at(place, "line"), class, note);
    const json_t *expansion = json_object_get(place, "expanded_from");
    if (expansion && strcmp(class, "one-way") != 0)
        mark_place(marks, expansion, "caller", NULL);
}

static void mark_rejection(json_t *marks, const json_t *rejection) {
    FOR_EACH_AT (read, rejection, "reads") {
        char *value = read_text(read), *note = xformat("wrote %s", value);
        mark_place(marks, json_object_get(read, "written"), "caller", note);
        free(note);
        free(value);
    }
    char *title = rejection_title(rejection);
    mark_place(marks, rejection, "fault", title);
    free(title);
}

static json_t *find_marks(const json_t *document) {
    json_t *marks = json_object();
    FOR_EACH_AT (function, document, "coverage") {
        const char *file = text_at(function, "file");
        FOR_EACH_AT (line, function, "missed")
            mark(marks, file, json_integer_value(line), "missed", NULL);
        FOR_EACH_AT (line, function, "reached")
            mark(marks, file, json_integer_value(line), "reached", NULL);
    }
    FOR_EACH_AT (place, document, "unreached")
        if (strcmp(text_at(place, "kind"), "branch") == 0)
            mark_place(marks, place, "one-way", NULL);
    FOR_EACH_AT (entry, document, "entries")
        FOR_EACH_AT (gap, entry, "gaps")
            mark_place(marks, gap, "caller", text_at(gap, "message"));
    FOR_EACH_AT (failure, document, "failures")
        FOR_EACH_AT (call, failure, "calls")
            mark_place(marks, call, "caller", NULL);
    FOR_EACH_AT (failure, document, "failures")
        mark_place(marks, failure, "fault", text_at(failure, "message"));
    FOR_EACH_AT (failure, document, "failures")
        if (json_object_get(failure, "rejection"))
            mark_rejection(marks, json_object_get(failure, "rejection"));
    return marks;
}

static void put_line(FILE *page, size_t number, const char *text, const json_t *lines) {
    char key[24];
    snprintf(key, sizeof key, "%zu", number);
    const json_t *marked = json_object_get(lines, key);
    if (marked)
        fprintf(page, "<tr class=\"%s\">", text_at(marked, "class"));
    else
        fputs("<tr>", page);
    fprintf(page, "<td>%zu</td>", number);
    html_element(page, "td", text);
    json_t *notes = json_object_get(marked, "notes");
    for (void *note = json_object_iter(notes); note; note = json_object_iter_next(notes, note)) {
        fputs("<tr class=\"note caller\"><td></td>", page);
        html_element(page, "td", json_object_iter_key(note));
    }
}

static void put_file(FILE *page, const char *path, const json_t *lines) {
    fputs("<section><details open>\n", page);
    html_element(page, "summary", path);
    Error unread = {0};
    char *source = file_read_text(path, &unread);
    if (!source)
        html_element(page, "p class=\"muted\"", unread.message);
    fputs("<table class=\"source\">\n", page);
    char *rest = source;
    for (size_t number = 1; rest && *rest; number++)
        put_line(page, number, strsep(&rest, "\n"), lines);
    fputs("</table>\n</details></section>\n", page);
    free(source);
    error_free(&unread);
}

void source_view_put(FILE *page, const json_t *document) {
    json_t *marks = find_marks(document);
    if (json_object_size(marks))
        fputs("<h2>Source</h2>\n", page);
    if (count_at(document, "coverage"))
        fputs("<p><span class=\"reached\">reached</span> &middot; <span class=\"one-way\">a "
              "condition "
              "that only goes one way</span> &middot; <span class=\"missed\">never "
              "reached</span></p>\n",
              page);
    for (void *file = json_object_iter(marks); file; file = json_object_iter_next(marks, file))
        put_file(page, json_object_iter_key(file), json_object_iter_value(file));
    json_decref(marks);
}
