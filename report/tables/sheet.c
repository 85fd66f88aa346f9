#include "report/tables/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

/* Lines with fewer separators, such as titles, say nothing about which one is in use. */
enum { MIN_SEPARATORS = 3, MAX_NUMBER_LENGTH = 60 };

static size_t count_lines_split_by(const char *text, char separator) {
    size_t lines = 0, seen = 0;
    for (const char *at = text; *at; at++)
        if (*at == '\n')
            seen = 0;
        else if (*at == separator && !(*at == '\t' && at > text && strchr(",;", at[-1])))
            lines += ++seen == MIN_SEPARATORS;
    return lines;
}

/* The comma comes last and so loses a tie, since it also occurs inside numbers. */
char sheet_separator(const char *text) {
    char best = ',';
    size_t most = 0;
    for (const char *separator = ";\t|,"; *separator; separator++) {
        size_t lines = count_lines_split_by(text, *separator);
        if (lines > most) {
            most = lines;
            best = *separator;
        }
    }
    return best;
}

/* The length of the space at `text`, the no-break spaces included; or 0. */
static size_t space_length(const char *text) {
    static const char *const spaces[] = {" ",        "\t",           "\n",
                                         "\xC2\xA0", "\xE2\x80\xAF", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (*text == spaces[i][0] && strncmp(text, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

static char *trimmed_copy(const char *text) {
    while (space_length(text))
        text += space_length(text);
    size_t length = 0;
    for (size_t at = 0; text[at];)
        if (space_length(text + at))
            at += space_length(text + at);
        else
            length = ++at;
    char *copy = xmemdup(text, length + 1, 1);
    copy[length] = '\0';
    return copy;
}

typedef struct {
    const char *path;
    SheetVisitor *visit;
    void *context;
    Error *error;
    STACK(char *) cells;
    size_t line, row_start;
    bool ok;
} Walk;

static void on_cell(void *text, size_t size, void *context) {
    Walk *walk = context;
    if (walk->cells.count < MAX_SHEET_COLUMNS)
        PUSH(walk->cells, trimmed_copy(size ? text : ""));
    else if (size && walk->ok)
        walk->ok = error_set(walk->error, "%s:%zu: more than the limit of %d columns", walk->path,
                             walk->line, MAX_SHEET_COLUMNS);
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Walk *walk = context;
    while (walk->cells.count && !*TOP(walk->cells))
        free(POP(walk->cells));
    if (walk->ok && walk->cells.count)
        walk->ok = walk->visit(walk->context,
                               &(SheetRow){walk->line, walk->cells.items, walk->cells.count});
    while (walk->cells.count)
        free(POP(walk->cells));
    walk->row_start = walk->line + 1;
}

bool sheet_walk(const char *path, const char *text, char separator, SheetVisitor *visit,
                void *context, Error *error) {
    Walk walk = {path, visit, context, error, .row_start = 1, .ok = true};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, strlen(text) + 2); /* It would grow by a constant each time. */
    while (walk.ok && *text) {
        size_t length = (size_t)(strchrnul(text, '\n') - text);
        walk.line++;
        if (csv_parse(&parser, text, length, on_cell, on_row, &walk) != length)
            out_of_memory();
        csv_parse(&parser, "\n", 1, on_cell, on_row, &walk);
        text += length + (text[length] == '\n');
    }
    if (walk.ok && walk.row_start <= walk.line)
        walk.ok =
            error_set(error, "%s:%zu: a quotation mark is never closed", path, walk.row_start);
    csv_free(&parser);
    FOR_EACH (cell, walk.cells)
        free(*cell);
    STACK_FREE(walk.cells);
    return walk.ok;
}

static size_t digit_count(const char *text) {
    return strspn(text, "0123456789");
}

static size_t grouping_length(const char *text, char mark) {
    return *text == '\'' || *text == (mark == '.' ? ',' : '.') ? 1 : space_length(text);
}

bool sheet_number(const char *cell, char mark, long double *value) {
    char plain[MAX_NUMBER_LENGTH + 1], *to = plain, *end;
    if (strlen(cell) > MAX_NUMBER_LENGTH)
        return false;
    size_t digits = digit_count(cell);
    bool may_group = digits >= 1 && digits <= 3 && *cell != '0';
    to = mempcpy(to, cell, digits);
    cell += digits;
    for (size_t gap;
         may_group && (gap = grouping_length(cell, mark)) && digit_count(cell + gap) == 3;
         cell += gap + 3)
        to = mempcpy(to, cell + gap, 3);
    if (*cell == mark) {
        *to++ = '.';
        cell++;
    }
    memcpy(to, cell, strlen(cell) + 1);
    if (cell[strspn(cell, "0123456789eE+-")] || !(isdigit((unsigned char)*plain) || *plain == '.'))
        return false;
    *value = strtold(plain, &end);
    return !*end && isfinite((double)*value);
}
