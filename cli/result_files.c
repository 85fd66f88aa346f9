#include "cli/result_files.h"

#include "report/verdicts/ci.h"
#include "report/verdicts/document.h"
#include "report/verdicts/page.h"
#include "support/files.h"

#include <string.h>
#include <sys/stat.h>

static bool are_written;

static void write_form(const char *path, char *(*form)(const json_t *), const json_t *document,
                       Error *error) {
    if (!path)
        return;
    char *text = form(document);
    file_write(path, text, strlen(text), error);
    free(text);
}

void result_files_write(const Options *options, json_t *document, Error *error) {
    if (options->out)
        page_write(document, options->out, error);
    write_form(options->junit, junit_text, document, error);
    write_form(options->sarif, sarif_text, document, error);
    are_written = true;
}

static bool is_file(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Makes no page where there is none, and leaves that of a whole run to merge. */
static void write_no_result(Options options, const char *cause) {
    char *page = options.out && !options.shard.count ? page_path(options.out) : NULL;
    options.out = is_file(page) ? options.out : NULL;
    json_t *document = no_result_document(options.files.items, options.files.count, cause);
    Error unwritten = {0}; /* The command reports its own error, or meets this one again. */
    result_files_write(&options, document, &unwritten);
    error_free(&unwritten);
    json_decref(document);
    free(page);
}

Status with_result_files(CommandFunction *command, const Options *options, Error *error) {
    Options stale = *options; /* A pipe must get one document only. */
    stale.junit = is_file(stale.junit) ? stale.junit : NULL;
    stale.sarif = is_file(stale.sarif) ? stale.sarif : NULL;
    write_no_result(stale, "the run has not finished");
    are_written = false;
    Status status = command(options, error);
    if (!are_written && error->message)
        write_no_result(*options, error->message);
    return status;
}
