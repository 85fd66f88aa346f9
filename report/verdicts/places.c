#include "report/verdicts/places.h"

#include "support/files.h"

#include <string.h>

enum { MAX_CALLS_SHOWN = 12, MAX_EXCERPT = 200 };

json_t *json_set_site(json_t *object, MacroPlaces *macros, CallSite site) {
    Location inside = macro_place(macros, site.function, site.at);
    json_set_location(object, inside.file ? inside : site.location);
    if (inside.file)
        json_object_set_new(object, "expanded_from",
                            json_set_location(json_object(), site.location));
    return object;
}

json_t *site_json(MacroPlaces *macros, CallSite site) {
    return json_set_site(json_pack("{so}", "function", json_text(site.function->name)), macros,
                         site);
}

char *place_of(const json_t *object) {
    const char *file = text_at(object, "file");
    if (!*file)
        return xstrdup("");
    if (!integer_at(object, "column"))
        return xformat("%s:%lld", file, integer_at(object, "line"));
    return xformat("%s:%lld:%lld", file, integer_at(object, "line"), integer_at(object, "column"));
}

char *full_place_of(const json_t *object) {
    char *place = place_of(object), *expansion = place_of(json_object_get(object, "expanded_from"));
    char *text = xformat("%s%s%s", place, *expansion ? ", expanded from " : "", expansion);
    free(expansion);
    free(place);
    return text;
}

const char *text_line(const char *text, long long number) {
    for (; text && number > 1; number--) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text;
}

static void print_source_line(FILE *stream, const char *line, size_t length, const json_t *place) {
    size_t column = (size_t)integer_at(place, "column");
    int margin = fprintf(stream, "%5lld", integer_at(place, "line"));
    fputs(" | ", stream);
    for (size_t i = 0; i < length; i++)
        fputc((unsigned char)line[i] < ' ' && line[i] != '\t' ? ' ' : line[i], stream);
    fputc('\n', stream);
    if (column == 0 || column > length)
        return;
    fprintf(stream, "%*s | ", margin, "");
    for (size_t i = 0; i + 1 < column; i++)
        if ((line[i] & 0xc0) != 0x80) /* One blank for each UTF-8 character. */
            fputc(line[i] == '\t' ? '\t' : ' ', stream);
    fputs("^\n", stream);
}

void print_excerpt(FILE *stream, const json_t *place) {
    Error unread = {0};
    char *source = file_read_text(text_at(place, "file"), &unread);
    const char *line = text_line(source, integer_at(place, "line"));
    size_t length = line ? strcspn(line, "\n") : 0;
    if (length > 0 && length <= MAX_EXCERPT)
        print_source_line(stream, line, length, place);
    free(source);
    error_free(&unread);
}

void print_calls(FILE *stream, const json_t *holder) {
    size_t count = count_at(holder, "calls");
    FOR_EACH_AT (call, holder, "calls") {
        if (call_index < MAX_CALLS_SHOWN || call_index + 1 == count) {
            char *place = full_place_of(call);
            fprintf(stream, "  %s %s%s%s\n", call_index ? "called from" : "in",
                    text_at(call, "function"), *place ? " at " : "", place);
            free(place);
        } else if (call_index == MAX_CALLS_SHOWN) {
            fputs("  ...\n", stream);
        }
    }
}
