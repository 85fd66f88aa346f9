#include "report/verdicts/explanation.h"

#include "report/heaps/heap.h"
#include "support/text.h"
#include <string.h>

char *rejection_title(const json_t *rejection) {
    const char *judge = text_at(rejection, "judge"), *condition = text_at(rejection, "condition");
    if (json_object_get(rejection, "is_true"))
        return xformat("%s said no because `%s` is %s", judge, condition,
                       flag_at(rejection, "is_true") ? "true" : "false");
    return xformat(*condition ? "%s said no because of `%s`" : "%s said no here%s", judge,
                   condition);
}

char *rejection_variables_text(const json_t *rejection) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    FOR_EACH_AT (variable, rejection, "variables")
        fprintf(stream, "%s%s = %s", variable_index ? ", " : "", text_at(variable, "name"),
                text_at(variable, "value"));
    return text_close(&text);
}

char *read_text(const json_t *read) {
    const char *field = text_at(read, "field");
    return xformat("%s%s%s = %s", text_at(read, "object"), *field == '[' ? "" : ".", field,
                   text_at(read, "value"));
}

char *read_origin_text(const json_t *read) {
    const json_t *writer = json_object_get(read, "written");
    if (!writer)
        return xstrdup("as in the input");
    char *place = full_place_of(writer);
    char *text = xformat("last written in %s at %s", text_at(writer, "function"), place);
    free(place);
    return text;
}

static void print_reads(FILE *stream, const json_t *rejection, bool shows_origins) {
    FOR_EACH_AT (read, rejection, "reads") {
        char *value = read_text(read), *origin = read_origin_text(read);
        fprintf(stream, "  %s %s%s%s\n", flag_at(read, "is_tested") ? "reading" : "after reading",
                value, shows_origins ? ", " : "", shows_origins ? origin : "");
        free(origin);
        free(value);
    }
}

static void print_condition(FILE *stream, const json_t *rejection, bool shows_origins) {
    char *title = rejection_title(rejection), *variables = rejection_variables_text(rejection);
    fprintf(stream, "\n  %s:\n", title);
    print_excerpt(stream, rejection);
    if (*variables)
        fprintf(stream, "  with %s\n", variables);
    print_reads(stream, rejection, shows_origins);
    print_calls(stream, rejection);
    free(variables);
    free(title);
}

void print_rejection(FILE *stream, const json_t *rejection) {
    if (rejection)
        print_condition(stream, rejection, true);
}

static void print_wrapped(FILE *stream, const char *text) {
    enum { WIDTH = 96 };
    while (*text) {
        size_t length = strlen(text);
        const char *blank = length > WIDTH ? memrchr(text, ' ', WIDTH) : NULL;
        length = blank ? (size_t)(blank - text) : length;
        fprintf(stream, "  %.*s\n", (int)length, text);
        text += length + (blank != NULL);
    }
}

void print_hints(FILE *stream, const json_t *holder) {
    FOR_EACH_AT (hint, holder, "hints") {
        fputc('\n', stream);
        print_wrapped(stream, text_at(hint, "message"));
        FOR_EACH_AT (rule, hint, "rules")
            fprintf(stream, "    %s\n", json_is_string(rule) ? json_string_value(rule) : "");
    }
}

void print_no_input(FILE *stream, const json_t *no_input) {
    if (!no_input)
        return;
    if (json_object_get(no_input, "candidate")) {
        fprintf(stream,
                "\n  Of the candidates that were rejected at scope %lld, this one got furthest:\n",
                integer_at(no_input, "scope"));
        heap_print(stream, json_object_get(no_input, "candidate"), 4);
        print_condition(stream, json_object_get(no_input, "rejection"), false);
    }
    print_hints(stream, no_input);
    fputc('\n', stream);
}
