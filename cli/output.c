#include "cli/cli.h"
#include "support/json.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

static bool has_printed_json;

void print_json(json_t *object) {
    watchdog_set_last_words(NULL);
    has_printed_json = true;
    if (!object)
        out_of_memory();
    json_make_valid(object);
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(object);
}

json_t *error_json(const char *message, bool is_incomplete) {
    char *text = text_as_utf8(message);
    json_t *object =
        is_incomplete ? json_pack("{ss ss s[]}", "verdict", "incomplete", "error", text, "failures")
                      : json_pack("{ss}", "error", text);
    free(text);
    return object;
}

/* Editors look for "file:line:" at the very start. */
static bool starts_with_place(const char *message) {
    const char *colon = message + strcspn(message, ":\n");
    return *colon == ':' && isdigit((unsigned char)colon[1]);
}

Status print_error(const Error *error, bool as_json) {
    if (as_json && !has_printed_json)
        print_json(error_json(error->message, error->is_incomplete));
    fflush(stdout);
    const char *prefix = starts_with_place(error->message) ? "" : "lazyheap: ";
    fprintf(stderr, "%s%s\n", error->is_incomplete ? "lazyheap: incomplete: " : prefix,
            error->message);
    return error->is_incomplete ? STATUS_INCOMPLETE : STATUS_ERROR;
}
