#include "report/reproducers/suite.h"

#include "report/reproducers/builder.h"
#include "report/reproducers/command.h"
#include "support/files.h"
#include "support/text.h"

static void group_empty(TestGroup *group) {
    FOR_EACH (body, group->bodies)
        free(*body);
    STACK_FREE(group->bodies);
}

static TestGroup *find_group(const TestSuite *suite, const InputSpace *space) {
    FOR_EACH (group, suite->groups)
        if (space && group->entry == space->entry && group->scope == space->scope)
            return group;
    return NULL;
}

/* While deepening, the verdict is about the newest scope or the one before it. */
static TestGroup *start_group(TestSuite *suite, const InputSpace *space) {
    bool is_older = false;
    for (size_t i = suite->groups.count; i-- > 0;) {
        TestGroup *group = &suite->groups.items[i];
        if (group->entry != space->entry)
            continue;
        if (is_older)
            group_empty(group);
        is_older = true;
    }
    PUSH(suite->groups, (TestGroup){.entry = space->entry, .scope = space->scope});
    return &TOP(suite->groups);
}

void suite_add(TestSuite *suite, const Example *input) {
    if (suite->groups.count == 0)
        suite->needs = native_needs(suite->subject, input->space->entry);
    TestGroup *group = find_group(suite, input->space);
    if (!group)
        group = start_group(suite, input->space);
    TextBuffer body;
    builder_put(text_open(&body), suite->subject, input, &suite->needs);
    PUSH(group->bodies, text_close(&body));
}

static void put_group(FILE *c, FILE *additions, const TestGroup *group) {
    const char *entry = group->entry->name;
    fprintf(additions, "    lh_tests = lh_add_tests(lh_suite, \"%s\");\n", entry);
    for (size_t i = 0; i < group->bodies.count; i++) {
        fprintf(c, "\nLH_TEST(%s_path%zu) {\n%s}\n", entry, i + 1, group->bodies.items[i]);
        fprintf(additions, "    LH_ADD_TEST(lh_tests, %s_path%zu);\n", entry, i + 1);
    }
}

/* Returns how many tests there are. */
static size_t put_tests(FILE *c, const TestSuite *suite, const CheckResult *result) {
    TextBuffer additions;
    text_open(&additions);
    size_t count = 0;
    FOR_EACH (entry, result->entries) {
        const TestGroup *group = find_group(suite, entry->space);
        if (group) {
            put_group(c, additions.stream, group);
            count += group->bodies.count;
        }
    }
    fprintf(c,
            "\nint main(void) {\n"
            "    void *lh_suite = lh_suite_create(\"lazyheap\");\n"
            "%s%s"
            "    return lh_run_suite(lh_suite);\n"
            "}\n",
            count ? "    void *lh_tests;\n" : "", text_close(&additions));
    free(additions.bytes);
    return count;
}

json_t *suite_write(const TestSuite *suite, const CheckResult *result, const char *directory,
                    Error *error) {
    char *path = xformat("%s/tests.c", directory);
    Flags words = build_command(suite->subject, &suite->needs, (NativeView){0}, directory, path);
    char *command = build_command_text(&words);
    flags_free(&words);
    TextBuffer tests, source;
    size_t count = put_tests(text_open(&tests), suite, result);
    FILE *c = text_open(&source);
    fprintf(c,
            "/* One valid input for each path that ends well.\n *\n"
            " *     %s $(pkg-config --libs check) && ./a.out\n */\n#define LH_SUITE\n",
            command);
    bool is_written =
        native_put_program(c, suite->subject, &suite->needs, text_close(&tests), error);
    free(tests.bytes);
    text_close(&source);
    is_written = is_written && native_write_headers(suite->subject, directory, error) &&
                 file_write(path, source.bytes, source.size, error);
    json_t *written =
        is_written ? json_pack("{so,sI}", "file", json_path(path), "count", (json_int_t)count)
                   : NULL;
    free(source.bytes);
    free(command);
    free(path);
    return written;
}

void suite_free(TestSuite *suite) {
    FOR_EACH (group, suite->groups)
        group_empty(group);
    STACK_FREE(suite->groups);
    native_needs_free(&suite->needs);
}
