#include "report/verdicts/ci.h"

#include "report/verdicts/explanation.h"
#include "report/verdicts/text.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static const char schema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

static const char root_name[] = "SRCROOT";

static bool is_repository(const char *folder) {
    char *path = xformat("%s.git", folder);
    bool is = access(path, F_OK) == 0;
    free(path);
    return is;
}

/* What paths are relative to, with a final slash. Code hosts take that for the top of the
 * repository, wherever the check ran; outside one it is the current folder. Free it. */
static char *find_root(void) {
    char *here = getcwd(NULL, 0);
    char *start = xformat("%s/", here && here[1] ? here : ""), *folder = xstrdup(start);
    free(here);
    while (*folder && !is_repository(folder)) {
        folder[strlen(folder) - 1] = '\0';
        *basename(folder) = '\0';
    }
    char *root = xstrdup(*folder ? folder : start);
    free(folder);
    free(start);
    return root;
}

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

static json_t *artifact_json(const char *file, const char *root) {
    char *real = realpath(file, NULL);
    const char *path = real ? real : file;
    if (strncmp(path, root, strlen(root)) == 0)
        path += strlen(root);
    json_t *artifact =
        json_pack("{so,ss*}", "uri", uri_json(path), "uriBaseId", *path == '/' ? NULL : root_name);
    free(real);
    return artifact;
}

/* A single brace would start a placeholder. */
static json_t *message_json(const char *text) {
    TextBuffer doubled;
    FILE *stream = text_open(&doubled);
    for (; *text; text++)
        fprintf(stream, strchr("{}", *text) ? "%1$c%1$c" : "%1$c", *text);
    return json_pack("{so}", "text", json_take_text(text_close(&doubled)));
}

/* No column: SARIF's count characters, and ours count bytes. */
static json_t *location_json(const json_t *place, const char *root) {
    /* A code host shows a result only at a line of the repository. */
    const json_t *expansion = json_object_get(place, "expanded_from");
    if (expansion && *text_at(place, "file") == '/' &&
        strncmp(text_at(place, "file"), root, strlen(root)) != 0)
        place = expansion;
    if (!*text_at(place, "file") || integer_at(place, "line") < 1)
        return json_object();
    return json_pack("{s{so,s{sI}}}", "physicalLocation", "artifactLocation",
                     artifact_json(text_at(place, "file"), root), "region", "startLine",
                     integer_at(place, "line"));
}

static json_t *result_json(const json_t *failure, const char *root) {
    json_t *frames = json_array();
    FOR_EACH_AT (call, failure, "calls") {
        json_t *location = location_json(call, root);
        json_object_set_new(location, "message", message_json(text_at(call, "function")));
        json_array_append_new(frames, json_pack("{so}", "location", location));
    }
    char *title = failure_input_title(failure);
    TextBuffer message;
    fprintf(text_open(&message), "%s\n", text_at(failure, "message"));
    print_rejection(message.stream, json_object_get(failure, "rejection"));
    fprintf(message.stream, "%s:\n", title);
    print_failure_input(message.stream, failure, 2);
    free(title);
    json_t *result = json_pack(
        "{ss,ss,so,s[o],s[{so}],s{ss,so}}", "ruleId", text_at(failure, "kind"), "level", "error",
        "message", message_json(text_close(&message)), "locations", location_json(failure, root),
        "stacks", "frames", frames, "properties", "entry", text_at(failure, "entry"), "reproducer",
        json_text(text_at(failure, "reproducer")));
    free(message.bytes);
    return result;
}

static void add_notifications(json_t *list, const json_t *holder, const char *key,
                              const char *level, const char *root) {
    FOR_EACH_AT (remark, holder, key)
        json_array_append_new(list, json_pack("{ss,so,s[o]}", "level", level, "message",
                                              message_json(text_at(remark, "message")), "locations",
                                              location_json(remark, root)));
}

static json_t *invocation_json(const json_t *document, const char *root) {
    json_t *notifications = json_array();
    add_notifications(notifications, document, "gaps", "error", root);
    FOR_EACH_AT (entry, document, "entries") {
        add_notifications(notifications, entry, "gaps", "error", root);
        add_notifications(notifications, entry, "notes", "note", root);
    }
    return json_pack("{sb,so}", "executionSuccessful",
                     strcmp(text_at(document, "verdict"), "incomplete") != 0,
                     "toolExecutionNotifications", notifications);
}

static json_t *tool_json(void) {
    json_t *rules = json_array();
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        json_array_append_new(
            rules, json_pack("{ss,so,so,so}", "id", fault_names[kind], "shortDescription",
                             message_json(fault_descriptions[kind]), "fullDescription",
                             message_json(fault_descriptions[kind]), "help",
                             message_json("The result shows a valid input that fails. Its "
                                          "reproducer, a C file, runs that input natively.")));
    return json_pack("{s{ss,ss,so}}", "driver", "name", "lazyheap", "version", LAZYHEAP_VERSION,
                     "rules", rules);
}

char *sarif_text(const json_t *document) {
    char *root = find_root();
    json_t *results = json_array();
    FOR_EACH_AT (failure, document, "failures")
        json_array_append_new(results, result_json(failure, root));
    json_t *log =
        json_pack("{ss,ss,s[{so,s{s{so}},s[o],so}]}", "$schema", schema, "version", "2.1.0", "runs",
                  "tool", tool_json(), "originalUriBaseIds", root_name, "uri", uri_json(root),
                  "invocations", invocation_json(document, root), "results", results);
    char *text = json_dumps(log, JSON_INDENT(2));
    json_decref(log);
    free(root);
    return text;
}
