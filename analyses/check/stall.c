#include "analyses/check/stall.h"

#include "machine/run/profile.h"
#include "support/stop.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

enum { MIN_TICKS = 3, MANY_NUMBERS = 64 };

static char *describe_search(const HotSpot *spot, const char *bound) {
    unsigned total;
    const HotSpot *query = profile_hottest(ACTIVITY_QUERY, &total);
    char *asker =
        query && query->location.file && !same_line(query->location, spot->location)
            ? xformat(", for queries from %s:%u", query->location.file->path, query->location.line)
            : xstrdup("");
    char *text = xformat(
        "the heap solver's search for valid inputs, most of all at this line of the invariant%s; "
        "it helps if the invariant rejects as early as it can%s%s",
        asker, bound ? ", or to lower " : "", bound ? bound : "");
    free(asker);
    return text;
}

static char *describe_solving(const HotSpot *spot) {
    TextBuffer text;
    FILE *out = text_open(&text);
    fputs("solving by trial or with Z3, most of all for conditions at this line", out);
    if (spot->operation)
        fprintf(out, " with %s", spot->operation);
    if (*spot->condition)
        fprintf(out, ", such as `%s`", spot->condition);
    if (*spot->inputs)
        fprintf(out, "; it helps to fix or narrow %s, with lh_assume or in a .fin file",
                spot->inputs);
    else
        fputs("; it helps to give the numbers in this line smaller types, or to bound them with "
              "lh_assume",
              out);
    return text_close(&text);
}

static char *describe_forks(const HotSpot *spot, const Counters *counters, const char *bound) {
    TextBuffer text;
    FILE *out = text_open(&text);
    fprintf(out, "the paths themselves, %" PRIu64 " so far, which fork most often at this line",
            counters->paths);
    if (*spot->inputs)
        fprintf(out,
                spot->is_value ? ", for each value of an index or a size that comes from %s"
                               : ", on %s",
                spot->inputs);
    fputs("; it helps to ", out);
    if (bound)
        fprintf(out, "lower %s, to ", bound);
    fprintf(out, "%s, or to use more cores (--jobs)",
            spot->is_value  ? "make the arrays shorter"
            : *spot->inputs ? "have fewer such inputs or narrow them"
                            : "make fewer choices here");
    return text_close(&text);
}

static char *describe_queries(const Counters *counters) {
    return xformat("asking which valid inputs take each of the paths, %" PRIu64
                   " so far, which fork most often at this line; it helps if the invariant accepts "
                   "fewer inputs, such as tables with fewer keys",
                   counters->paths);
}

static char *describe_spot(const HotSpot *spot, const Counters *counters, const char *bound,
                           bool skips_calls) {
    switch (spot->activity) {
    case ACTIVITY_SEARCH:
        return describe_search(spot, bound);
    case ACTIVITY_SOLVING:
        return describe_solving(spot);
    case ACTIVITY_LOOP:
        return xstrdup(
            "long runs of the loop or recursion at this line; it helps to bound what it counts to");
    case ACTIVITY_TABLING:
        return xstrdup("tabling what the calls at this line can give; it helps if they pass down "
                       "and return fewer different values");
    case ACTIVITY_UNFOLDING:
        return xstrdup("the search for a whole tree that fails at this line, which the skipped "
                       "calls do not rule out; "
                       "it helps if the invariant states more directly what this line needs");
    default:
        if (skips_calls)
            return xformat(
                "the routes themselves, %" PRIu64
                " so far, which multiply most at this line; it helps to lower the scope, "
                "or to use more cores (--jobs)",
                counters->paths);
        return describe_forks(spot, counters, bound);
    }
}

Remark stall_diagnose(const Counters *counters, const char *bound, bool skips_calls) {
    const HotSpot *hottest = NULL;
    unsigned most = 0, all = 0;
    for (Activity activity = 0; activity < ACTIVITY_QUERY; activity++) {
        unsigned total;
        const HotSpot *spot = profile_hottest(activity, &total);
        all += total;
        if (total > most) {
            most = total;
            hottest = spot;
        }
    }
    if (!hottest || all < MIN_TICKS)
        return (Remark){0};
    /* Queries that the index answers have no ticks of their own. */
    double other_seconds = (all - most / 2.0) * TICK_MILLISECONDS / 1000;
    bool is_in_queries =
        hottest->activity == ACTIVITY_PATHS && !bound && counters->heap.seconds > other_seconds;
    char *cause = is_in_queries ? describe_queries(counters)
                                : describe_spot(hottest, counters, bound, skips_calls);
    Location caller = hottest->caller;
    char *call = caller.file ? xformat(" (the line is reached by a call at %s:%u)",
                                       caller.file->path, caller.line)
                             : xstrdup("");
    char *function =
        hottest->function ? xformat("in `%s`, ", hottest->function->name) : xstrdup("");
    Remark diagnosis = {xformat("%s%s%.0f%% of the time went to %s%s",
                                skips_calls ? "calls on subtrees were skipped, and " : "", function,
                                100.0 * most / all, cause, call),
                        hottest->location};
    free(cause);
    free(call);
    free(function);
    return diagnosis;
}

static size_t count_numbers(const Field *link) {
    size_t count = 0;
    for (size_t t = 0; t < link->target_count; t++)
        count += link->targets[t].kind == TARGET_CONSTANT;
    return count;
}

void stall_blame_numbers(Remark *diagnosis, const InputSpace *space) {
    FOR_EACH (shape, space->shapes) {
        for (size_t f = 0; diagnosis->message && f < shape->field_count; f++) {
            size_t count = count_numbers(&shape->fields[f]);
            if (count < MANY_NUMBERS)
                continue;
            char *message = xformat("%s; above all, each of the %zu numbers that the link `%s` can "
                                    "hold gets paths of its own, so it helps to allow fewer",
                                    diagnosis->message, count, shape->fields[f].name);
            free(diagnosis->message);
            diagnosis->message = message;
            return;
        }
    }
}

void stall_explain_gap(EntryResult *entry, Remark diagnosis) {
    FOR_EACH (gap, entry->gaps) {
        if (diagnosis.message && !gap->location.file &&
            strcmp(gap->message, stop_description()) == 0) {
            free(gap->message);
            *gap = (Remark){xformat("%s: %s", stop_description(), diagnosis.message),
                            diagnosis.location};
        }
    }
    free(diagnosis.message);
}

void stall_note_unfinished(EntryResult *entry, int scope, Remark diagnosis) {
    if (stop_reason) {
        entry->unfinished_scope = scope;
        remarks_add(&entry->notes, diagnosis.location,
                    xformat("gave up on scope %d, as %s%s%s", scope, stop_description(),
                            diagnosis.message ? ": " : "",
                            diagnosis.message ? diagnosis.message : ""));
    }
    free(diagnosis.message);
}

void stall_note_too_large(EntryResult *entry, int scope, const char *cause) {
    entry->unfinished_scope = scope;
    remarks_add(&entry->notes, (Location){0}, xformat("gave up on scope %d: %s", scope, cause));
}
