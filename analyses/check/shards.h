/* The documents of a check's shards, and the one that they come to together. */
#pragma once

#include "analyses/check/check.h"
#include "support/json.h"

/* Makes a check's document that of a shard, which never says "holds". Returns whether it did
 * before, that is, whether the shard's own paths are all done and none fails. */
bool document_make_shard(json_t *document, const CheckResult *result, Shard shard, const char *run,
                         bool keeps_going);

typedef struct {
    json_t *document;
    const char *path;
    uint32_t index;
    size_t arrival;
} ShardDocument;

/* Zeroed, it has no shard yet. */
typedef struct {
    STACK(ShardDocument) shards;
    json_t *gaps; /* Of the files that hold no result. */
} Merge;

/* Takes the text of one file. `path` must stay valid. Refuses a shard of another run. */
bool merge_add(Merge *merge, const char *path, const char *text, Error *error);

/* The whole run's document, less its "unreached", which follows from its coverage. NULL on error.
 */
json_t *merge_document(Merge *merge, Error *error);

void merge_free(Merge *merge);
