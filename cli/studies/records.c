#include "cli/studies/records.h"

#include "report/tables/results.h"
#include "report/tables/sheet.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
    const char *suffix, *header;
} RecordFile;

static const RecordFile RESULTS = {
    "results",
    "Method,Technique,Scope,TotalTime,SolvingTime,ExecutedPaths,InvalidPaths,CacheHits\n"};
static const RecordFile TIMEOUTS = {"timeouts", "Method,Technique,Scope,Timeout\n"};

const char *records_folder(void) {
    const char *folder = getenv("LAZYHEAP_RESULTS");
    return folder && *folder ? folder : "results";
}

static char *path_of(const RecordFile *file, const StudyClass *subject) {
    return xformat("%s/%s-%s.csv", records_folder(), subject->name, file->suffix);
}

/* A missing file reads as empty. NULL on error. */
static char *read_records(const char *path, Error *error) {
    char *text = access(path, F_OK) == 0 ? file_read_text(path, error) : xstrdup("");
    if (text && *text && sheet_separator(text) != ',') {
        error_set(error,
                  "%s: its cells are no longer separated by commas, so new rows would not match; "
                  "move it away, or set LAZYHEAP_RESULTS to another folder",
                  path);
        free(text);
        return NULL;
    }
    return text;
}

static bool cannot_write(const char *path, Error *error) {
    error->is_incomplete = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return error_set(error, "%s: cannot write: %s", path, strerror(errno));
}

bool records_prepare(const StudyClass *subject, Error *error) {
    if (!directory_make(records_folder(), error))
        return false;
    char *path = path_of(&RESULTS, subject);
    char *text = read_records(path, error);
    const char *written = access(path, F_OK) == 0 ? path : records_folder();
    bool ok = text && (access(written, W_OK) == 0 || cannot_write(written, error));
    free(text);
    free(path);
    return ok;
}

/* One write under a lock, undone if it falls short. */
static bool append_locked(int file, const char *header, const char *row) {
    if (flock(file, LOCK_EX) != 0)
        return false;
    off_t size = lseek(file, 0, SEEK_END);
    char last = '\n';
    if (size < 0 || (size > 0 && pread(file, &last, 1, size - 1) != 1))
        return false;
    char *text = xformat("%s%s%s", size == 0 ? header : "", last == '\n' ? "" : "\n", row);
    errno = ENOSPC; /* A short write gives no cause. */
    bool ok = write(file, text, strlen(text)) == (ssize_t)strlen(text);
    free(text);
    int cause = errno;
    if (!ok && ftruncate(file, size) == 0)
        errno = cause;
    return ok;
}

/* Takes over `figures`. */
static bool append(const RecordFile *kind, const Study *study, char *figures, Error *error) {
    char *path = path_of(kind, study->subject);
    char *row = xformat("%s, %s, %d, %s\n", study->method, strategy_names[study->strategy],
                        study->scope, figures);
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool ok = (file >= 0 && append_locked(file, kind->header, row)) || cannot_write(path, error);
    if (file >= 0 && close(file) != 0 && ok)
        ok = cannot_write(path, error);
    free(row);
    free(path);
    free(figures);
    return ok;
}

bool records_add_result(const Study *study, double seconds, const Counters *counters,
                        Error *error) {
    char *figures =
        xformat("%.3f, %.3f, %" PRIu64 ", %" PRIu64 ", %" PRIu64, seconds, counters->heap.seconds,
                counters->paths, counters->invalid_paths, counters->heap.cache_hits);
    return append(&RESULTS, study, figures, error);
}

bool records_add_timeout(const Study *study, double allowed_seconds, Error *error) {
    return append(&TIMEOUTS, study, xformat("%.15g", allowed_seconds), error);
}

static bool parse_file(const RecordFile *kind, const StudyClass *subject, Results *results,
                       Error *error) {
    char *path = path_of(kind, subject);
    char *text = read_records(path, error);
    bool ok = text && (!*text || results_parse(results, path, text, error));
    free(text);
    free(path);
    return ok;
}

static bool belongs_to(const Run *run, const Study *study) {
    return !run->is_scalar && strcasecmp(run->method, study->method) == 0 &&
           strcasecmp(run->variant, strategy_names[study->strategy]) == 0 &&
           run->scope <= (uint64_t)study->scope;
}

bool records_read(const Study *study, SeriesRecord *series, Error *error) {
    series->count = 0;
    for (int scope = 0; scope <= study->scope; scope++)
        PUSH(*series, (ScopeRecord){0});
    Results results = {0};
    bool ok = parse_file(&RESULTS, study->subject, &results, error) &&
              parse_file(&TIMEOUTS, study->subject, &results, error);
    FOR_EACH (run, results.runs) {
        if (!belongs_to(run, study))
            continue;
        ScopeRecord *record = &series->items[run->scope];
        if (run->timed_out)
            record->longest_timeout = fmax(record->longest_timeout, run->seconds);
        else
            record->is_finished = true;
    }
    results_free(&results);
    return ok;
}
