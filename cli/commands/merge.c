#include "analyses/check/shards.h"
#include "cli/cli.h"
#include "cli/result_files.h"
#include "report/verdicts/coverage.h"
#include "support/files.h"

static bool read_shards(const Options *options, Merge *merge, Error *error) {
    FOR_EACH (path, options->files) {
        char *text = file_read_text(*path, error);
        bool is_added = text && merge_add(merge, *path, text, error);
        free(text);
        if (!is_added)
            return false;
    }
    return true;
}

static Status merge_and_report(const Options *options, Error *error) {
    Merge merge = {0};
    json_t *document = read_shards(options, &merge, error) ? merge_document(&merge, error) : NULL;
    merge_free(&merge);
    if (!document)
        return STATUS_ERROR;
    json_object_set_new(document, "unreached",
                        coverage_unreached(json_object_get(document, "coverage")));
    Status status = report_document(options, document, error);
    json_decref(document);
    return status;
}

Status command_merge(const Options *options, Error *error) {
    return with_result_files(merge_and_report, options, error);
}
