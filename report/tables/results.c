/* A file is walked twice: first for what its numbers tell of the decimal mark, then for its runs.
 */
#include "report/tables/results.h"

#include "report/tables/sheet.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef enum {
    METHOD,
    TECHNIQUE,
    SCOPE,
    TOTAL_TIME,
    SOLVING_TIME,
    EXECUTED_PATHS,
    INVALID_PATHS,
    CACHE_HITS,
    CLASS,
    TIMEOUT,
    PROGRAM,
    PATH_SOLVER,
    SECONDS,
    PATHS,
    MODEL,
    VALUE_SETS,
    ORDER,
    CASES,
    BOXES,
    Z3,
    COLUMN_COUNT
} Column;

static const char *const column_names[COLUMN_COUNT] = {
    "Method",        "Technique",    "Scope",     "TotalTime", "SolvingTime",
    "ExecutedPaths", "InvalidPaths", "CacheHits", "Class",     "Timeout",
    "Program",       "PathSolver",   "Seconds",   "Paths",     "Model",
    "ValueSets",     "Order",        "Cases",     "Boxes",     "Z3",
};

/* With no header, the columns are the first ones above, in that order. */
enum { PLAIN_COLUMN_COUNT = CACHE_HITS + 1, MIN_ROW_CELLS = 4 };

typedef struct {
    Results *results; /* NULL on the first walk. */
    const char *path, *class_name;
    Error *error;
    size_t places[COLUMN_COUNT]; /* A column's cell number plus one, or 0 if it is absent. */
    size_t width;
    bool has_begun;
    char mark;         /* The decimal mark, or 0 while it is not known. */
    size_t mark_line;  /* The line that showed it. */
    char unclear_mark; /* In the first number that could be read both ways. */
    const SheetRow *row;
} Reader;

static bool refuse(const Reader *reader, Column column, const char *cell, const char *cause) {
    return error_set(reader->error, "%s:%zu: %s is '%.40s', %s", reader->path, reader->row->line,
                     column_names[column], cell, cause);
}

static const char *cell_of(const Reader *reader, Column column) {
    size_t place = reader->places[column];
    return place && place <= reader->row->count ? reader->row->cells[place - 1] : "";
}

/* "total time (s)" is the heading TotalTime. */
static bool is_heading(const char *cell, const char *name) {
    for (; *cell && *cell != '(' && *cell != '['; cell++)
        if (isalnum((unsigned char)*cell) &&
            tolower((unsigned char)*cell) != tolower((unsigned char)*name++))
            return false;
    return !*name;
}

/* Takes the row as the header, if it is one. A file that was joined from several has many. */
static bool read_header(Reader *reader, bool *is_header) {
    size_t places[COLUMN_COUNT] = {0}, count = 0;
    Column repeated = COLUMN_COUNT;
    for (size_t i = 0; i < reader->row->count; i++)
        for (Column column = 0; column < COLUMN_COUNT; column++)
            if (is_heading(reader->row->cells[i], column_names[column])) {
                count++;
                repeated = places[column] ? column : repeated;
                places[column] = i + 1;
            }
    *is_header = count >= MIN_ROW_CELLS;
    if (!*is_header)
        return true;
    reader->has_begun = true;
    reader->width = reader->row->count;
    memcpy(reader->places, places, sizeof places);
    return repeated == COLUMN_COUNT ||
           error_set(reader->error, "%s:%zu: two columns are named %s", reader->path,
                     reader->row->line, column_names[repeated]);
}

static bool require(const Reader *reader, Column column, const char *cell) {
    if (!reader->places[column])
        return error_set(reader->error, "%s:%zu: the header has no column %s", reader->path,
                         reader->row->line, column_names[column]);
    return *cell || error_set(reader->error, "%s:%zu: the row has no %s", reader->path,
                              reader->row->line, column_names[column]);
}

/* A copy that is one line of valid text. */
static char *keep_name(Results *results, const char *name, bool in_capitals) {
    char *copy = arena_adopt(&results->arena, text_as_utf8(name));
    for (char *at = copy; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
        else if (in_capitals)
            *at = (char)toupper((unsigned char)*at);
    return copy;
}

static bool read_name(Reader *reader, Column column, const char **name) {
    const char *cell = cell_of(reader, column);
    if (strlen(cell) > MAX_RESULT_NAME_LENGTH)
        return error_set(reader->error, "%s:%zu: %s is longer than the limit of %d bytes",
                         reader->path, reader->row->line, column_names[column],
                         MAX_RESULT_NAME_LENGTH);
    if (reader->results)
        *name = keep_name(reader->results, cell, column == TECHNIQUE);
    return require(reader, column, cell);
}

static bool note_mark(Reader *reader, Column column, const char *cell, char mark) {
    if (reader->mark && reader->mark != mark)
        return error_set(reader->error,
                         "%s:%zu: %s is '%s', but line %zu has '%c' as the decimal mark",
                         reader->path, reader->row->line, column_names[column], cell,
                         reader->mark_line, reader->mark);
    if (!reader->mark)
        reader->mark_line = reader->row->line;
    reader->mark = mark;
    return true;
}

static bool read_number(Reader *reader, Column column, const char *cell, bool is_whole,
                        long double *value) {
    long double by_point = 0, by_comma = 0;
    bool point_fits = sheet_number(cell, '.', &by_point),
         comma_fits = sheet_number(cell, ',', &by_comma);
    if (is_whole) {
        point_fits &= by_point == floorl(by_point) && by_point < 0x1p63L;
        comma_fits &= by_comma == floorl(by_comma) && by_comma < 0x1p63L;
    }
    if (!point_fits && !comma_fits)
        return require(reader, column, cell) &&
               refuse(reader, column, cell,
                      is_whole ? "which is not a count" : "which is not a number of seconds");
    *value = point_fits && (!comma_fits || reader->mark != ',') ? by_point : by_comma;
    if (point_fits != comma_fits)
        return note_mark(reader, column, cell, point_fits ? '.' : ',');
    if (by_point != by_comma && !is_whole && !reader->unclear_mark)
        reader->unclear_mark = strchr(cell, '.') ? '.' : ',';
    if (by_point == by_comma || !reader->results || reader->mark)
        return true;
    return refuse(reader, column, cell,
                  "which may have decimals or thousands; save the file without thousands "
                  "separators, or with four decimals");
}

static bool read_count(Reader *reader, Column column, uint64_t *count) {
    long double value = 0;
    bool ok = read_number(reader, column, cell_of(reader, column), true, &value);
    *count = (uint64_t)value;
    return ok;
}

/* ">20" says that the run did not finish in 20 seconds. */
static bool read_seconds(Reader *reader, Column column, double *seconds, bool *timed_out) {
    const char *cell = cell_of(reader, column);
    if (timed_out && *cell == '>') {
        *timed_out = true;
        cell += 1 + strspn(cell + 1, " ");
    }
    long double value = 0;
    bool ok = read_number(reader, column, cell, false, &value);
    *seconds = (double)value;
    return ok;
}

static bool read_scalar_run(Reader *reader, Run *run) {
    run->is_scalar = true;
    bool ok = read_name(reader, PROGRAM, &run->subject) &&
              read_name(reader, PATH_SOLVER, &run->variant) &&
              read_seconds(reader, SECONDS, &run->seconds, &run->timed_out);
    for (unsigned layer = 0; ok && !run->timed_out && layer < RESULT_LAYER_COUNT; layer++)
        ok = read_count(reader, MODEL + layer, &run->decided[layer]);
    return ok && (run->timed_out || read_count(reader, PATHS, &run->paths));
}

static bool read_study_run(Reader *reader, Run *run) {
    if ((reader->places[CLASS] && !read_name(reader, CLASS, &run->subject)) ||
        !read_name(reader, METHOD, &run->method) || !read_name(reader, TECHNIQUE, &run->variant) ||
        !read_count(reader, SCOPE, &run->scope))
        return false;
    run->timed_out = reader->places[TIMEOUT] && !*cell_of(reader, TOTAL_TIME);
    if (!read_seconds(reader, run->timed_out ? TIMEOUT : TOTAL_TIME, &run->seconds,
                      &run->timed_out))
        return false;
    uint64_t cache_hits; /* Read only so that a row that was cut short is noticed. */
    return run->timed_out ||
           (read_seconds(reader, SOLVING_TIME, &run->solving_seconds, NULL) &&
            read_count(reader, EXECUTED_PATHS, &run->paths) &&
            read_count(reader, INVALID_PATHS, &run->invalid_paths) &&
            (!reader->places[CACHE_HITS] || read_count(reader, CACHE_HITS, &cache_hits)));
}

/* A title holds no run: it has few cells, or no number after its first two. */
static bool is_title(const SheetRow *row) {
    size_t filled = 0, numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        filled += *row->cells[i] != '\0';
        numbers += i >= SCOPE && isdigit((unsigned char)*row->cells[i]);
    }
    return filled < MIN_ROW_CELLS || numbers < 2;
}

/* A surplus cell is the sign of a number that its own comma has split. */
static bool check_width(const Reader *reader) {
    return reader->row->count <= reader->width ||
           error_set(reader->error, "%s:%zu: the row has %zu cells, but there are %zu columns",
                     reader->path, reader->row->line, reader->row->count, reader->width);
}

static bool read_row(void *context, const SheetRow *row) {
    Reader *reader = context;
    reader->row = row;
    bool is_header;
    if (!read_header(reader, &is_header))
        return false;
    if (is_header || *row->cells[0] == '#' || (!reader->has_begun && is_title(row)))
        return true;
    reader->has_begun = true;
    Run run = {.subject = reader->class_name, .method = ""};
    if (!check_width(reader) ||
        !(reader->places[PROGRAM] ? read_scalar_run(reader, &run) : read_study_run(reader, &run)))
        return false;
    if (reader->results) {
        run.order = reader->results->runs.count;
        PUSH(reader->results->runs, run);
    }
    return true;
}

/* "TreeMap" for "results/TreeMap-results (copy).csv". */
static const char *class_of(Results *results, const char *path) {
    char *name = keep_name(results, basename(path), false);
    char *end = strcasestr(name, "-results");
    end = end ? end : strcasestr(name, "-timeouts");
    end = end ? end : strrchr(name, '.');
    if (end && end > name)
        *end = '\0';
    return name;
}

static bool walk(Reader *reader, const char *text, char separator) {
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        reader->places[column] = column < PLAIN_COLUMN_COUNT ? column + 1 : 0;
    reader->width = PLAIN_COLUMN_COUNT;
    reader->has_begun = false;
    return sheet_walk(reader->path, text, separator, read_row, reader, reader->error);
}

bool results_parse(Results *results, const char *path, const char *text, Error *error) {
    char separator = sheet_separator(text);
    Reader reader = {.path = path, .class_name = class_of(results, path), .error = error};
    if (!walk(&reader, text, separator))
        return false;
    if (!reader.has_begun && text[strspn(text, " \t\n")])
        return error_set(error,
                         "%s:1: not a result file: it has no header such as "
                         "Method,Technique,Scope,... and no such row",
                         path);
    /* If no number shows the mark, "1.234" among commas and "1,234" among semicolons are decimals,
     * as those who use that separator write them. */
    if (!reader.mark && reader.unclear_mark == (separator == ';' ? ',' : '.'))
        reader.mark = reader.unclear_mark;
    reader.results = results;
    return walk(&reader, text, separator);
}

static bool read_file(Results *results, const char *path, Error *error) {
    char *text = file_read_text(path, error);
    bool ok = text && results_parse(results, path, text, error);
    free(text);
    return ok;
}

bool results_read(Results *results, const char *path, Error *error) {
    static const char suffix[] = "-results.csv";
    int stem = (int)strlen(path) - (int)strlen(suffix);
    if (!read_file(results, path, error))
        return false;
    if (stem < 0 || strcmp(path + stem, suffix) != 0)
        return true;
    char *timeouts = xformat("%.*s-timeouts.csv", stem, path);
    bool ok = access(timeouts, F_OK) != 0 || read_file(results, timeouts, error);
    free(timeouts);
    return ok;
}

void results_free(Results *results) {
    STACK_FREE(results->runs);
    arena_free(&results->arena);
}
