#include "report/verdicts/ci.h"

#include "report/heaps/heap.h"
#include "report/verdicts/text.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

static json_t *uri_json(const char *path) {
    TextBuffer uri;
    FILE *stream = text_open(&uri);
    fputs(*path == '/' ? "file://" : "", stream);
    for (; *path; path++) {
        unsigned char c = (unsigned char)*path;
        fprintf(stream, (isascii(c) && isalnum(c)) || strchr("/-._~", c) ? "%c" : "%%%02X", c);
    }
    return json_take_text(text_close(&uri));
}

/* No column: SARIF's count characters, and ours count bytes. */
static json_t *location_json(const json_t *place) {
    if (!*text_at(place, "file") || integer_at(place, "line") < 1)
        return json_object();
    return json_pack("{s{s{so},s{sI}}}", "physicalLocation", "artifactLocation", "uri",
                     uri_json(text_at(place, "file")), "region", "startLine",
                     integer_at(place, "line"));
}

static json_t *result_json(const json_t *failure) {
    json_t *frames = json_array();
    FOR_EACH_AT (call, failure, "calls") {
        json_t *location = location_json(call);
        json_object_set_new(location, "message",
                            json_pack("{ss}", "text", text_at(call, "function")));
        json_array_append_new(frames, json_pack("{so}", "location", location));
    }
    char *title = failure_input_title(failure);
    TextBuffer message;
    fprintf(text_open(&message), "%s\n%s:\n", text_at(failure, "message"), title);
    heap_print(message.stream, json_object_get(failure, "input"), 2);
    free(title);
    return json_pack("{ss,ss,s{so},s[o],s[{so}],s{ss,ss}}", "ruleId", text_at(failure, "kind"),
                     "level", "error", "message", "text", json_take_text(text_close(&message)),
                     "locations", location_json(failure), "stacks", "frames", frames, "properties",
                     "entry", text_at(failure, "entry"), "reproducer",
                     text_at(failure, "reproducer"));
}

static void add_notifications(json_t *list, const json_t *holder, const char *key,
                              const char *level) {
    FOR_EACH_AT (remark, holder, key)
        json_array_append_new(list, json_pack("{ss,s{ss},s[o]}", "level", level, "message", "text",
                                              text_at(remark, "message"), "locations",
                                              location_json(remark)));
}

static json_t *invocation_json(const json_t *document) {
    json_t *notifications = json_array();
    add_notifications(notifications, document, "gaps", "error");
    FOR_EACH_AT (entry, document, "entries") {
        add_notifications(notifications, entry, "gaps", "error");
        add_notifications(notifications, entry, "notes", "note");
    }
    return json_pack("{sb,so}", "executionSuccessful",
                     strcmp(text_at(document, "verdict"), "incomplete") != 0,
                     "toolExecutionNotifications", notifications);
}

char *sarif_text(const json_t *document) {
    json_t *rules = json_array();
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        json_array_append_new(rules, json_pack("{ss}", "id", fault_names[kind]));
    json_t *results = json_array();
    FOR_EACH_AT (failure, document, "failures")
        json_array_append_new(results, result_json(failure));
    json_t *tool = json_pack("{s{ss,ss,so}}", "driver", "name", "lazyheap", "version",
                             LAZYHEAP_VERSION, "rules", rules);
    json_t *log = json_pack("{ss,s[{so,s[o],so}]}", "version", "2.1.0", "runs", "tool", tool,
                            "invocations", invocation_json(document), "results", results);
    char *text = json_dumps(log, JSON_INDENT(2));
    json_decref(log);
    if (!text)
        out_of_memory();
    return text;
}
