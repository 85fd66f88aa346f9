/* Runs $LAZYHEAP as the comments of a test program say, and compares what it does with what they
 * expect. docs/testing.md describes the comments. */
#include "support/alloc.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <jansson.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

typedef struct {
    const char *path;
    int line;
    const char *command; /* Of the current block, or NULL before the first. */
    ProcessResult result;
    bool is_status_checked, has_failed;
    int failures;
} Test;

static void complain(Test *test, const char *what, const char *detail) {
    printf("%s:%d: %s: %s\n", test->path, test->line, what, detail);
    test->has_failed = true;
    test->failures++;
}

static char *substitute(const char *command, const char *path) {
    char *folder = xstrdup(path);
    dirname(folder);
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    for (const char *at = command; *at; at++)
        if (at[0] == '%' && (at[1] == 's' || at[1] == 'S'))
            fprintf(stream, "'%s'", *++at == 's' ? path : folder);
        else
            fputc(*at, stream);
    free(folder);
    return text_close(&buffer);
}

static void expect_status(Test *test, const char *expected) {
    char *actual = xformat("%d", test->result.status);
    if (strcmp(actual, expected) != 0)
        complain(test, "another exit status", actual);
    test->is_status_checked = true;
    free(actual);
}

static void end_block(Test *test) {
    if (test->command && !test->is_status_checked)
        expect_status(test, "0");
    if (test->command && test->has_failed)
        printf("--- lazyheap %s\n%s%s---\n", test->command, test->result.output,
               test->result.errors);
    process_result_free(&test->result);
    test->command = NULL;
    test->is_status_checked = test->has_failed = false;
}

static void run(Test *test, const char *command) {
    end_block(test);
    char *arguments = substitute(command, test->path),
         *line = xformat("\"$LAZYHEAP\" %s", arguments);
    wordexp_t words;
    Error error = {0};
    if (wordexp(line, &words, WRDE_NOCMD | WRDE_UNDEF) != 0) {
        complain(test, "cannot split into words", line);
    } else {
        if (process_run((const char *const *)words.we_wordv, NULL, &test->result, &error))
            test->command = command;
        else
            complain(test, "cannot run", error.message);
        wordfree(&words);
    }
    error_free(&error);
    free(line);
    free(arguments);
}

static bool printed(const Test *test, const char *text) {
    return strstr(test->result.output, text) || strstr(test->result.errors, text);
}

static void expect_output(Test *test, const char *text) {
    if (!printed(test, text))
        complain(test, "not printed", text);
}

static void expect_absent(Test *test, const char *text) {
    if (printed(test, text))
        complain(test, "printed", text);
}

/* The value at a path such as failures[0].kind or failures.length, as text. */
static char *json_at(const json_t *value, char *path) {
    for (const char *step = strtok(path, ".[]"); step && value; step = strtok(NULL, ".[]"))
        if (!json_is_array(value))
            value = json_object_get(value, step);
        else if (strcmp(step, "length") == 0)
            return xformat("%zu", json_array_size(value));
        else
            value = json_array_get(value, strtoul(step, NULL, 10));
    if (!value)
        return xstrdup("(no such key)");
    return json_is_string(value) ? xstrdup(json_string_value(value))
                                 : json_dumps(value, JSON_ENCODE_ANY);
}

static void expect_json(Test *test, const char *equation) {
    const char *equals = strstr(equation, " = ");
    json_t *root = json_loads(test->result.output, 0, NULL);
    if (!equals || !json_is_object(root)) {
        complain(test, equals ? "the output is not one JSON object" : "not `key = value`",
                 equation);
    } else {
        char *path = xformat("%.*s", (int)(equals - equation), equation);
        char *actual = json_at(root, path), *quoted = xformat("\"%s\"", actual);
        if (strcmp(actual, equals + 3) != 0 && strcmp(quoted, equals + 3) != 0)
            complain(test, "another value", actual);
        free(quoted);
        free(actual);
        free(path);
    }
    json_decref(root);
}

static void obey(Test *test, const char *line) {
    static const struct {
        const char *prefix;
        void (*action)(Test *, const char *);
    } directives[] = {{"// RUN:", run},
                      {"// STATUS:", expect_status},
                      {"// OUTPUT:", expect_output},
                      {"// ABSENT:", expect_absent},
                      {"// JSON:", expect_json}};
    line += strspn(line, " \t");
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        size_t length = strlen(directives[i].prefix);
        if (strncmp(line, directives[i].prefix, length) != 0)
            continue;
        if (test->command || directives[i].action == run)
            directives[i].action(test, line + length + strspn(line + length, " "));
        else
            complain(test, "nothing has run", line);
    }
}

int main(int argc, char **argv) {
    Error error = {0};
    char *text = argc == 2 ? file_read_text(argv[1], &error) : NULL, *rest = text;
    Test test = {.path = argv[argc - 1]};
    if (!text)
        complain(&test, "usage: run_program FILE.c", error.message ? error.message : "");
    for (const char *line; (line = strsep(&rest, "\n"));) {
        test.line++;
        obey(&test, line);
    }
    end_block(&test);
    error_free(&error);
    free(text);
    return test.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
