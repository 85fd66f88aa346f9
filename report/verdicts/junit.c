#include "report/verdicts/ci.h"

#include "report/verdicts/text.h"
#include "support/text.h"

#include <string.h>

static void put_attribute(FILE *xml, const char *name, const char *value) {
    fprintf(xml, " %s=\"", name);
    text_put_markup(xml, value);
    fputc('"', xml);
}

/* Ends the buffer, which is the element's content. */
static void put_problem(FILE *xml, const char *tag, const char *type, const char *message,
                        TextBuffer *details) {
    fprintf(xml, "      <%s", tag);
    put_attribute(xml, "type", type);
    put_attribute(xml, "message", message);
    fputc('>', xml);
    text_put_markup(xml, text_close(details));
    fprintf(xml, "</%s>\n", tag);
    free(details->bytes);
}

static void put_failures(FILE *xml, const json_t *document, const json_t *entry) {
    TextBuffer details;
    FILE *stream = text_open(&details);
    const json_t *first = NULL;
    FOR_EACH_AT (failure, document, "failures") {
        if (strcmp(text_at(failure, "entry"), text_at(entry, "entry")) != 0)
            continue;
        first = first ? first : failure;
        print_failure(stream, failure);
    }
    put_problem(xml, "failure", text_at(first, "kind"), text_at(first, "message"), &details);
}

static bool has_verdict(const json_t *entry, const char *verdict) {
    return strcmp(text_at(entry, "verdict"), verdict) == 0;
}

static void put_case(FILE *xml, const json_t *document, const json_t *entry, const char *file) {
    char *verdict = entry_verdict_text(entry);
    fputs("    <testcase", xml);
    put_attribute(xml, "classname", file);
    put_attribute(xml, "name", text_at(entry, "entry"));
    fputs(">\n", xml);
    if (has_verdict(entry, "fails")) {
        put_failures(xml, document, entry);
    } else if (!has_verdict(entry, "holds")) {
        TextBuffer details;
        print_remarks(text_open(&details), entry, "gaps", "incomplete");
        print_remarks(details.stream, document, "gaps", "incomplete");
        put_problem(xml, "error", "incomplete", verdict, &details);
    }
    fputs("      <system-out>", xml);
    text_put_markup(xml, verdict);
    fputs("</system-out>\n    </testcase>\n", xml);
    free(verdict);
}

/* With no test case at all, CI services would show a pass. */
static void put_no_result(FILE *xml, const json_t *document, const char *file) {
    json_t *whole = json_pack("{ss,ss}", "entry", "lazyheap", "verdict", "incomplete");
    put_case(xml, document, whole, file);
    json_decref(whole);
}

char *junit_text(const json_t *document) {
    bool has_no_result = !count_at(document, "entries");
    size_t failures = 0;
    size_t errors = has_no_result;
    FOR_EACH_AT (entry, document, "entries") {
        failures += has_verdict(entry, "fails");
        errors += has_verdict(entry, "incomplete");
    }
    const char *file = json_string_value(json_array_get(json_object_get(document, "files"), 0));
    TextBuffer text;
    FILE *xml = text_open(&text);
    fprintf(xml,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"lazyheap\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "time=\"%.3f\">\n",
            count_at(document, "entries") + has_no_result, failures, errors,
            json_number_value(json_object_get(document, "seconds")));
    FOR_EACH_AT (entry, document, "entries")
        put_case(xml, document, entry, file ? file : "");
    if (has_no_result)
        put_no_result(xml, document, file ? file : "");
    fputs("  </testsuite>\n</testsuites>\n", xml);
    return text_close(&text);
}
