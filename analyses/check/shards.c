/* Writing and reading one shard's document. */
#include "analyses/check/shards.h"

#include <inttypes.h>
#include <string.h>

/* Far above any count, and small enough that the sum over all shards fits. */
static const json_int_t max_count = INT64_MAX / MAX_SHARDS;

static void set_positions(json_t *document, const CheckResult *result) {
    size_t index = 0;
    FOR_EACH (entry, result->entries) {
        FOR_EACH (failure, entry->failures) {
            json_t *position = json_array();
            FOR_EACH (rank, failure->position)
                json_array_append_new(position, json_integer((json_int_t)*rank));
            json_object_set_new(json_array_get(json_object_get(document, "failures"), index++),
                                "position", position);
        }
    }
}

static bool withhold_verdict(json_t *holder) {
    bool holds = strcmp(text_at(holder, "verdict"), verdict_names[VERDICT_HOLDS]) == 0;
    if (holds)
        json_object_set_new(holder, "verdict", json_string(verdict_names[VERDICT_INCOMPLETE]));
    return holds;
}

bool document_make_shard(json_t *document, const CheckResult *result, Shard shard, const char *run,
                         bool keeps_going) {
    json_object_set_new(document, "shard",
                        json_pack("{si,si,ss,sb}", "index", (int)shard.index, "count",
                                  (int)shard.count, "run", run, "keep_going", keeps_going));
    FOR_EACH_AT (entry, document, "entries") {
        const EntryResult *found = &result->entries.items[entry_index];
        json_object_set_new(entry, "seal", json_sprintf("%016" PRIx64, found->shard_seal));
        json_object_set_new(entry, "finished", json_boolean(!found->gaps.count));
        withhold_verdict(entry);
    }
    set_positions(document, result);
    json_object_set_new(document, "unreached", json_array());
    bool is_done = withhold_verdict(document);
    if (result->verdict == VERDICT_FAILS)
        return false;
    char *message =
        xformat("shard %u of %u %s; only 'lazyheap merge' can judge the whole", shard.index,
                shard.count, is_done ? "is done, and none of its paths fails" : "is unfinished");
    json_object_set_new(document, "gaps", json_pack("[{so}]", "message", json_take_text(message)));
    return is_done;
}

static bool has_sane_counts(const json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (json_integer_value(value) < 0 || json_integer_value(value) > max_count)
            return false;
    }
    return true;
}

/* All that a verdict rests on must be there. The rest reads as nothing if it is not. */
static const char *find_defect(json_t *document, json_error_t *defect) {
    json_int_t index, count, format;
    if (json_unpack_ex(document, defect, 0, "{sI,s{sI,sI},s[],s[]}", "format", &format, "shard",
                       "index", &index, "count", &count, "entries", "failures") != 0)
        return defect->text;
    if (format != DOCUMENT_FORMAT)
        return "another version of lazyheap wrote it";
    if (index < 1 || index > count || count > MAX_SHARDS || !count_at(document, "entries") ||
        !*text_at(json_object_get(document, "shard"), "run"))
        return "its number, its run or its entries are wrong";
    bool is_sane =
        has_sane_counts(document) && has_sane_counts(json_object_get(document, "queries"));
    FOR_EACH_AT (entry, document, "entries") {
        if (json_unpack_ex(entry, defect, JSON_VALIDATE_ONLY, "{ss,ss,ss,sb,sI,sI,s[]}", "entry",
                           "verdict", "seal", "finished", "paths", "invalid_paths", "gaps") != 0)
            return defect->text;
        is_sane &= has_sane_counts(entry);
    }
    FOR_EACH_AT (failure, document, "failures")
        if (json_unpack_ex(failure, defect, JSON_VALIDATE_ONLY, "{ss,ss,sI,s[]}", "entry", "kind",
                           "objects", "position") != 0)
            return defect->text;
    return is_sane ? NULL : "a count is out of range";
}

static bool has_same_entries(const json_t *a, const json_t *b) {
    FOR_EACH_AT (entry, a, "entries") {
        const json_t *other = json_array_get(json_object_get(b, "entries"), entry_index);
        if (strcmp(text_at(entry, "entry"), text_at(other, "entry")) != 0)
            return false;
    }
    return count_at(a, "entries") == count_at(b, "entries");
}

static const char *find_difference(const json_t *a, const json_t *b) {
    const json_t *shard_a = json_object_get(a, "shard"), *shard_b = json_object_get(b, "shard");
    if (integer_at(shard_a, "count") != integer_at(shard_b, "count"))
        return "the numbers of shards";
    if (!has_same_entries(a, b))
        return "the entries";
    if (integer_at(json_array_get(json_object_get(a, "entries"), 0), "scope") !=
        integer_at(json_array_get(json_object_get(b, "entries"), 0), "scope"))
        return "the scopes";
    if (strcmp(text_at(shard_a, "run"), text_at(shard_b, "run")) != 0)
        return "the sources, the finitization, the options or the versions of lazyheap";
    return NULL;
}

static bool add_shard(Merge *merge, const char *path, json_t *document, Error *error) {
    if (!json_object_get(document, "shard"))
        return error_set(error, "%s: this is not what 'lazyheap check --shard I/N --json' prints",
                         path);
    json_error_t details;
    const char *defect = find_defect(document, &details);
    if (defect)
        return error_set(error, "%s: this shard cannot be read: %s", path, defect);
    const ShardDocument *first = merge->shards.items;
    const char *difference = first ? find_difference(first->document, document) : NULL;
    if (difference)
        return error_set(error, "%s and %s are shards of different runs: %s differ", first->path,
                         path, difference);
    uint32_t index = (uint32_t)integer_at(json_object_get(document, "shard"), "index");
    PUSH(merge->shards, (ShardDocument){json_incref(document), path, index, merge->shards.count});
    return true;
}

static bool add_no_result(Merge *merge, const char *path, const char *cause) {
    if (!merge->gaps)
        merge->gaps = json_array();
    char *message = xformat("%s has no result: %s", path, cause);
    json_array_append_new(merge->gaps, json_pack("{so}", "message", json_take_text(message)));
    return true;
}

bool merge_add(Merge *merge, const char *path, const char *text, Error *error) {
    json_error_t syntax;
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    /* That is what a shard leaves when it is killed, or its disk fills. */
    if (!document && json_error_code(&syntax) == json_error_premature_end_of_input)
        return add_no_result(merge, path, "it is empty or cut short");
    if (!document)
        return error_set(error, "%s:%d:%d: %s", path, syntax.line, syntax.column, syntax.text);
    const char *cause = text_at(document, "error");
    bool is_fine;
    if (!*cause)
        is_fine = add_shard(merge, path, document, error);
    else if (json_object_get(document, "verdict"))
        is_fine = add_no_result(merge, path, cause);
    else
        is_fine = error_set(error, "%s: this shard's check was refused: %s", path, cause);
    json_decref(document);
    return is_fine;
}

void merge_free(Merge *merge) {
    FOR_EACH (shard, merge->shards)
        json_decref(shard->document);
    STACK_FREE(merge->shards);
    json_decref(merge->gaps);
}
