/* Any texts, with form feeds between them, as the files of shards, through to the merged report. */
#include "analyses/check/shards.h"
#include "report/verdicts/text.h"
#include "support/text.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *texts = strndup((const char *)data, size);
    Merge merge = {0};
    Error error = {0};
    for (char *rest = texts; rest && merge_add(&merge, "shard.json", strsep(&rest, "\f"), &error);)
        continue;
    json_t *document = error.message ? NULL : merge_document(&merge, &error);
    if (document) {
        /* The report would read whatever file a failure names, to quote its line. */
        FOR_EACH_AT (failure, document, "failures")
            json_object_del(failure, "file");
        TextBuffer buffer;
        print_check(text_open(&buffer), document);
        free(text_close(&buffer));
    }
    json_decref(document);
    merge_free(&merge);
    error_free(&error);
    free(texts);
    return 0;
}
