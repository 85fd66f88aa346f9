/* The function's source, with a comment wherever the state differs from the one last shown. */
#include "report/analyses/summary.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    FILE *stream;
    STACK(char *) lines;
    uint32_t next_line;
    const SummaryState *shown;
} Listing;

char *summary_value_text(const SummaryValue *value) {
    if (value->case_count == 1)
        return xstrdup(value->cases[0].value);
    TextBuffer text;
    FILE *out = text_open(&text);
    for (size_t i = 0; i < value->case_count; i++) {
        const SummaryCase *each = &value->cases[i];
        fprintf(out, strchr(each->value, '|') ? "%s((%s) | %s)" : "%s(%s | %s)", i ? ", " : "{",
                each->value, each->guard);
    }
    fputc('}', out);
    return text_close(&text);
}

static bool has_case(const SummaryValue *value, const SummaryCase *wanted) {
    for (size_t i = 0; i < value->case_count; i++)
        if (strcmp(value->cases[i].value, wanted->value) == 0 &&
            strcmp(value->cases[i].guard, wanted->guard) == 0)
            return true;
    return false;
}

static bool are_equal(const SummaryValue *a, const SummaryValue *b) {
    bool equal = a->case_count == b->case_count && strcmp(a->name, b->name) == 0;
    for (size_t i = 0; equal && i < a->case_count; i++)
        equal = has_case(b, &a->cases[i]);
    return equal;
}

static bool is_initial(const SummaryValue *value) {
    return value->case_count == 1 && strcmp(value->cases[0].value, value->name) == 0;
}

/* Most states list the same variables in the same places, so the search starts at `index`. */
static bool is_news(const SummaryState *known, const SummaryValue *value, size_t index) {
    bool is_listed = false;
    for (size_t i = 0; known && i < known->value_count; i++) {
        const SummaryValue *other = &known->values[(index + i) % known->value_count];
        if (are_equal(other, value))
            return false;
        is_listed |= strcmp(other->name, value->name) == 0;
    }
    return is_listed || !is_initial(value);
}

static void print_value(FILE *stream, const SummaryValue *value) {
    char *text = summary_value_text(value);
    fprintf(stream, "%s = %s\n", value->name, text);
    free(text);
}

static void print_lines_through(Listing *listing, uint32_t last) {
    for (; listing->next_line <= last && listing->next_line <= listing->lines.count;
         listing->next_line++)
        fprintf(listing->stream, "%5u  %s\n", listing->next_line,
                listing->lines.items[listing->next_line - 1]);
}

static void begin_note(const Listing *listing, uint32_t line, const char *label) {
    const char *text = line && line <= listing->lines.count ? listing->lines.items[line - 1] : "";
    fprintf(listing->stream, "       %.*s// %s: ", (int)strspn(text, " \t"), text, label);
}

static void print_changes(Listing *listing, uint32_t line, const char *label,
                          const SummaryState *known, const SummaryState *state) {
    if (strcmp(state->condition, known ? known->condition : "true") != 0) {
        begin_note(listing, line, label);
        fprintf(listing->stream, "path %s\n", state->condition);
    }
    for (size_t i = 0; i < state->value_count; i++) {
        if (is_news(known, &state->values[i], i)) {
            begin_note(listing, line, label);
            print_value(listing->stream, &state->values[i]);
        }
    }
    listing->shown = state;
}

static void print_after(Listing *listing, const SummaryStatement *statement) {
    print_lines_through(listing, statement->end.line);
    if (statement->after.condition)
        print_changes(listing, statement->begin.line, "after", &statement->before,
                      &statement->after);
}

/* A statement that starts on the line of the one before it is covered by that one's notes. */
static void print_statements(Listing *listing, const Summary *summary) {
    STACK(const SummaryStatement *) open = {0};
    uint32_t last_begin = 0;
    FOR_EACH (statement, summary->statements) {
        uint32_t line = statement->begin.line;
        if (line == last_begin && TOP(open)->end.line > line)
            continue;
        if (line == last_begin && TOP(open)->end.column > statement->begin.column)
            continue;
        while (open.count && (TOP(open)->end.line < line || line == last_begin) &&
               TOP(open)->end.line <= line)
            print_after(listing, POP(open));
        print_lines_through(listing, line - 1);
        if (statement->before.condition) {
            print_changes(listing, line, "before", listing->shown, &statement->before);
        } else {
            begin_note(listing, line, "before");
            fputs("not reached\n", listing->stream);
        }
        PUSH(open, statement);
        last_begin = line;
    }
    while (open.count)
        print_after(listing, POP(open));
    STACK_FREE(open);
}

static void print_symbol(FILE *stream, const SummarySymbol *symbol) {
    fprintf(stream, "  %s", symbol->name);
    for (size_t i = 0; i < symbol->parameter_count; i++)
        fprintf(stream, "%s%s", i ? ", " : "(", symbol->parameters[i]);
    if (strcmp(symbol->kind, "abbreviation") == 0) {
        fprintf(stream, " = %s\n", symbol->definition);
        return;
    }
    fprintf(stream, "%s: %s\n", symbol->parameter_count ? ")" : "", symbol->meaning);
    if (symbol->definition)
        fprintf(stream, "      definition: %s\n", symbol->definition);
}

static void print_outcome(FILE *stream, const Summary *summary) {
    fputc('\n', stream);
    if (summary->result.case_count)
        print_value(stream, &summary->result);
    if (summary->heap.case_count && !is_initial(&summary->heap))
        print_value(stream, &summary->heap);
    if (strcmp(summary->returns_if, "true") != 0)
        fprintf(stream, "returns if %s\n", summary->returns_if);
    if (summary->stops_if)
        fprintf(stream, "aborts or exits if %s\n", summary->stops_if);
    fputs("assumes that " SUMMARY_ASSUMES "\n", stream);
    const char *heading = "\nwhere\n";
    FOR_EACH (symbol, summary->symbols) {
        if (strcmp(symbol->kind, "parameter") == 0 || strcmp(symbol->kind, "heap") == 0)
            continue;
        fputs(heading, stream);
        heading = "";
        print_symbol(stream, symbol);
    }
}

bool summary_print(FILE *stream, const Summary *summary, Error *error) {
    Location location = summary->function->location;
    char *source = file_read_text(location.file->path, error);
    if (!source)
        return false;
    Listing listing = {.stream = stream, .next_line = location.line ? location.line : 1};
    for (char *rest = source; rest;)
        PUSH(listing.lines, strsep(&rest, "\n"));
    fprintf(stream, "%s:%u: %s\n\n", location.file->path, location.line, summary->function->name);
    print_statements(&listing, summary);
    print_lines_through(&listing, summary->last_line);
    print_outcome(stream, summary);
    STACK_FREE(listing.lines);
    free(source);
    return true;
}

static bool save(const Summary *summary, const char *directory, const char *extension,
                 const char *text, Error *error) {
    char *path = xformat("%s/%s-summary.%s", directory, summary->function->name, extension);
    bool is_saved = file_write(path, text, strlen(text), error);
    free(path);
    return is_saved;
}

bool summary_save(const Summary *summary, const char *directory, Error *error) {
    TextBuffer listing, data;
    bool is_listed = summary_print(text_open(&listing), summary, error);
    json_t *document = summary_json(summary);
    json_make_valid(document);
    json_dumpf(document, text_open(&data), JSON_INDENT(2));
    json_decref(document);
    text_close(&listing);
    text_close(&data);
    bool is_saved = is_listed && directory_make(directory, error) &&
                    save(summary, directory, "txt", listing.bytes, error) &&
                    save(summary, directory, "json", data.bytes, error);
    free(listing.bytes);
    free(data.bytes);
    return is_saved;
}
