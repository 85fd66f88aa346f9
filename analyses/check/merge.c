/* Joins the documents of shards into the one that the whole run would have given. */
#include "analyses/check/shards.h"
#include "support/text.h"

#include <string.h>

static const char *const counter_keys[] = {"paths", "invalid_paths", "cache_hits", "candidates",
                                           "z3_queries"};

static int compare_numbers(long long a, long long b) {
    return (a > b) - (a < b);
}

static json_t *item_at(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static bool same_text(const json_t *a, const json_t *b, const char *key) {
    return strcmp(text_at(a, key), text_at(b, key)) == 0;
}

static void add_gap(json_t *holder, char *message) {
    json_array_append_new(json_object_get(holder, "gaps"),
                          json_pack("{so}", "message", json_take_text(message)));
}

static void set_verdict(json_t *holder, bool fails, bool is_whole) {
    Verdict verdict = is_whole ? VERDICT_HOLDS : VERDICT_INCOMPLETE;
    json_object_set_new(holder, "verdict",
                        json_string(verdict_names[fails ? VERDICT_FAILS : verdict]));
}

static bool says_fails(const json_t *holder) {
    return strcmp(text_at(holder, "verdict"), verdict_names[VERDICT_FAILS]) == 0;
}

static bool is_finished(const json_t *entry) {
    return flag_at(entry, "finished") && !count_at(entry, "gaps");
}

static long long count_unfinished(const json_t *document) {
    long long count = 0;
    FOR_EACH_AT (entry, document, "entries")
        count += !is_finished(entry);
    return count;
}

/* By number, and among the copies of one shard, the one that says most comes first. */
static int compare_shards(const void *left, const void *right) {
    const ShardDocument *a = left, *b = right;
    int order = compare_numbers(a->index, b->index);
    order = order ? order : says_fails(b->document) - says_fails(a->document);
    order = order ? order
                  : compare_numbers(count_unfinished(a->document), count_unfinished(b->document));
    return order ? order : compare_numbers((long long)a->arrival, (long long)b->arrival);
}

static void drop_copies(Merge *merge) {
    ShardDocument *shards = merge->shards.items;
    qsort(shards, merge->shards.count, sizeof *shards, compare_shards);
    size_t kept = 1;
    for (size_t i = 1; i < merge->shards.count; i++)
        if (shards[i].index == shards[kept - 1].index)
            json_decref(shards[i].document);
        else
            shards[kept++] = shards[i];
    merge->shards.count = kept;
}

/* Such as "2, 5-8". Free it. */
static char *list_missing(const Merge *merge, uint32_t count) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    const char *separator = "";
    uint32_t first = 1;
    for (size_t i = 0; i <= merge->shards.count; i++) {
        uint32_t end = i < merge->shards.count ? merge->shards.items[i].index : count + 1;
        if (first < end) {
            fprintf(stream, "%s%u", separator, first);
            separator = ", ";
        }
        if (first + 1 < end)
            fprintf(stream, "-%u", end - 1);
        first = end + 1;
    }
    return text_close(&text);
}

static void add_count(json_t *sum, const json_t *more, const char *key) {
    json_object_set_new(sum, key, json_integer(integer_at(sum, key) + integer_at(more, key)));
}

static void add_counters(json_t *sum, const json_t *more) {
    for (size_t i = 0; i < COUNT_OF(counter_keys); i++)
        add_count(sum, more, counter_keys[i]);
}

static void add_each(json_t *sums, json_t *counts) {
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at))
        add_count(sums, counts, json_object_iter_key(at));
}

static void add_effort(json_t *whole, const json_t *shard) {
    add_counters(whole, shard);
    double seconds = json_number_value(json_object_get(whole, "seconds")) +
                     json_number_value(json_object_get(shard, "seconds"));
    json_object_set_new(whole, "seconds", json_real(seconds));
    add_each(json_object_get(whole, "queries"), json_object_get(shard, "queries"));
    json_t *techniques = json_object_get(whole, "techniques");
    for (void *at = json_object_iter(techniques); at; at = json_object_iter_next(techniques, at))
        add_each(json_object_iter_value(at),
                 json_object_get(json_object_get(shard, "techniques"), json_object_iter_key(at)));
}

/* Whether `seen`, a set of texts, gains the key. Takes the key. */
static bool is_news(json_t *seen, char *key) {
    bool is_new = !json_object_get(seen, key);
    json_object_set_new_nocheck(seen, key, json_null());
    free(key);
    return is_new;
}

static json_t *join_remarks(const Merge *merge, size_t entry, const char *key) {
    json_t *joined = json_array(), *seen = json_object();
    FOR_EACH (shard, merge->shards)
        FOR_EACH_AT (remark, item_at(shard->document, "entries", entry), key)
            if (is_news(seen, xformat("%s:%lld:%s", text_at(remark, "file"),
                                      integer_at(remark, "line"), text_at(remark, "message"))))
                json_array_append(joined, remark);
    json_decref(seen);
    return joined;
}

/* Each shard lists the bounds that its own paths met. */
static void join_bounds(const Merge *merge, size_t index, json_t *entry) {
    json_t *joined = json_array(), *seen = json_object();
    FOR_EACH (shard, merge->shards) {
        const json_t *part = item_at(shard->document, "entries", index);
        FOR_EACH_AT (bound, part, "bounds")
            if (json_is_string(bound) && is_news(seen, xstrdup(json_string_value(bound))))
                json_array_append(joined, bound);
        if (integer_at(part, "rounds"))
            json_object_set(entry, "rounds", json_object_get(part, "rounds"));
    }
    json_object_set_new(entry, "bounds", joined);
    json_decref(seen);
}

typedef struct {
    json_t *failure;
    size_t arrival;
} Candidate;

typedef STACK(Candidate) Candidates;

/* In the order in which the whole run meets them. */
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    FOR_EACH_AT (rank, a->failure, "position") {
        const json_t *other = item_at(b->failure, "position", rank_index);
        int order =
            other ? compare_numbers(json_integer_value(rank), json_integer_value(other)) : 1;
        if (order)
            return order;
    }
    if (count_at(a->failure, "position") < count_at(b->failure, "position"))
        return -1;
    return compare_numbers((long long)a->arrival, (long long)b->arrival);
}

/* As failures_find tells them apart. Free it. */
static char *failure_key(const json_t *failure) {
    const char *kind = text_at(failure, "kind");
    if (strcmp(kind, fault_names[FAULT_NONTERMINATION]) == 0)
        return xformat("%s:%s", kind, text_at(item_at(failure, "calls", 0), "function"));
    return xformat("%s:%s:%lld", kind, basename(text_at(failure, "file")),
                   integer_at(failure, "line"));
}

/* Appends an entry's failures: of those that count as one, the first with the fewest objects. */
static void join_failures(const Merge *merge, const json_t *entry, json_t *whole) {
    Candidates candidates = {0};
    FOR_EACH (shard, merge->shards)
        FOR_EACH_AT (failure, shard->document, "failures")
            if (same_text(failure, entry, "entry"))
                PUSH(candidates, (Candidate){failure, candidates.count});
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof(Candidate), compare_candidates);
    bool keeps_going = flag_at(json_object_get(whole, "shard"), "keep_going");
    json_t *best = json_object();
    FOR_EACH (candidate, candidates) {
        char *key = keeps_going ? failure_key(candidate->failure) : xstrdup("");
        const json_t *rival = json_object_get(best, key);
        if (!rival || integer_at(candidate->failure, "objects") < integer_at(rival, "objects"))
            json_object_set_nocheck(best, key, candidate->failure);
        free(key);
    }
    for (void *at = json_object_iter(best); at; at = json_object_iter_next(best, at)) {
        json_t *failure = json_copy(json_object_iter_value(at));
        json_object_del(failure, "position");
        json_array_append_new(json_object_get(whole, "failures"), failure);
    }
    json_decref(best);
    STACK_FREE(candidates);
}

/* `entry` starts as a copy of the first shard's. Returns whether it holds. */
static bool join_entry(const Merge *merge, size_t index, bool has_all, json_t *whole) {
    json_t *entry = item_at(whole, "entries", index);
    json_object_set_new(entry, "gaps", join_remarks(merge, index, "gaps"));
    json_object_set_new(entry, "notes", join_remarks(merge, index, "notes"));
    join_bounds(merge, index, entry);
    uint64_t seal = 0;
    bool is_whole = has_all;
    FOR_EACH (shard, merge->shards) {
        const json_t *part = item_at(shard->document, "entries", index);
        if (shard != merge->shards.items)
            add_counters(entry, part);
        seal += strtoull(text_at(part, "seal"), NULL, 16);
        is_whole &= is_finished(part) && !says_fails(part);
    }
    if (is_whole && seal != 0)
        add_gap(entry, xstrdup("the shards did not divide the work alike; run them all again with "
                               "one build of lazyheap"));
    size_t known = count_at(whole, "failures");
    join_failures(merge, entry, whole);
    bool fails = count_at(whole, "failures") > known;
    set_verdict(entry, fails, is_whole && seal == 0);
    json_object_del(entry, "seal");
    json_object_del(entry, "finished");
    return !fails && is_whole && seal == 0;
}

static int compare_lines(const void *left, const void *right) {
    return compare_numbers(*(const json_int_t *)left, *(const json_int_t *)right);
}

/* Moves the lines that `more` reached out of those that `sum` missed. Both lists ascend. */
static void join_lines(json_t *sum, const json_t *more) {
    STACK(json_int_t) reached = {0};
    FOR_EACH_AT (line, sum, "reached")
        PUSH(reached, json_integer_value(line));
    json_t *missed = json_array(), *lines = json_array();
    size_t at = 0, count = count_at(more, "missed");
    FOR_EACH_AT (line, sum, "missed") {
        while (at < count &&
               json_integer_value(item_at(more, "missed", at)) < json_integer_value(line))
            at++;
        if (json_equal(item_at(more, "missed", at), line))
            json_array_append(missed, line);
        else
            PUSH(reached, json_integer_value(line));
    }
    if (reached.count)
        qsort(reached.items, reached.count, sizeof(json_int_t), compare_lines);
    FOR_EACH (line, reached)
        json_array_append_new(lines, json_integer(*line));
    json_object_set_new(sum, "reached", lines);
    json_object_set_new(sum, "missed", missed);
    STACK_FREE(reached);
}

static void add_coverage(json_t *whole, const json_t *shard) {
    FOR_EACH_AT (function, whole, "coverage") {
        const json_t *more = item_at(shard, "coverage", function_index);
        join_lines(function, more);
        FOR_EACH_AT (branch, function, "branches") {
            json_t *ways = json_array_get(branch, 2);
            const json_t *other = json_array_get(item_at(more, "branches", branch_index), 2);
            json_integer_set(ways, json_integer_value(ways) | json_integer_value(other));
        }
    }
}

static void join_coverage(const Merge *merge, json_t *whole) {
    if (count_at(whole, "failures"))
        json_object_set_new(whole, "coverage", json_array());
    FOR_EACH (shard, merge->shards)
        add_coverage(whole, shard->document);
}

/* Says which shards are missing or unfinished, and returns whether all are there. */
static bool call_roll(const Merge *merge, json_t *whole) {
    uint32_t count = (uint32_t)integer_at(json_object_get(whole, "shard"), "count");
    size_t absent = count - merge->shards.count;
    json_object_set_new(whole, "gaps", json_array());
    if (absent) {
        json_array_extend(json_object_get(whole, "gaps"), merge->gaps);
        char *list = list_missing(merge, count);
        add_gap(whole,
                xformat(absent == 1 ? "shard %s of %u is missing" : "shards %s of %u are missing",
                        list, count));
        free(list);
    }
    FOR_EACH (shard, merge->shards)
        if (count_unfinished(shard->document))
            add_gap(whole,
                    xformat("shard %u of %u is unfinished (%s)", shard->index, count, shard->path));
    return !absent;
}

static json_t *refuse(json_t *whole, const json_t *entry, Error *error) {
    error_set(error, "every run of %s is assumed away at scope %lld", text_at(entry, "entry"),
              integer_at(entry, "scope"));
    json_decref(whole);
    return NULL;
}

json_t *merge_document(Merge *merge, Error *error) {
    if (!merge->shards.count) {
        error->is_incomplete = true;
        error_set(error, "every shard is missing; %s",
                  text_at(json_array_get(merge->gaps, 0), "message"));
        return NULL;
    }
    drop_copies(merge);
    json_t *whole = json_deep_copy(merge->shards.items[0].document);
    json_object_set_new(whole, "failures", json_array());
    for (size_t i = 1; i < merge->shards.count; i++)
        add_effort(whole, merge->shards.items[i].document);
    bool has_all = call_roll(merge, whole), holds = true;
    FOR_EACH_AT (entry, whole, "entries") {
        bool entry_holds = join_entry(merge, entry_index, has_all, whole);
        if (entry_holds && integer_at(entry, "paths") == integer_at(entry, "invalid_paths"))
            return refuse(whole, entry, error);
        holds &= entry_holds;
    }
    set_verdict(whole, count_at(whole, "failures") > 0, holds);
    join_coverage(merge, whole);
    json_object_del(whole, "shard");
    json_object_del(whole, "report");
    json_object_del(whole, "tests");
    return whole;
}
