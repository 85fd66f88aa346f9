#include "report/reproducers/suite.h"

#include "report/reproducers/builder.h"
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
    fprintf(additions,
            "    lh_tests = tcase_create(\"%s\");\n"
            "    tcase_add_checked_fixture(lh_tests, lh_forget_allocations, NULL);\n"
            "    suite_add_tcase(lh_suite, lh_tests);\n",
            entry);
    for (size_t i = 0; i < group->bodies.count; i++) {
        fprintf(c, "\nSTART_TEST(%s_path%zu) {\n%s}\nEND_TEST\n", entry, i + 1,
                group->bodies.items[i]);
        fprintf(additions, "    tcase_add_test(lh_tests, %s_path%zu);\n", entry, i + 1);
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
            "    Suite *lh_suite = suite_create(\"lazyheap\");\n"
            "%s%s"
            "    SRunner *lh_runner = srunner_create(lh_suite);\n"
            "    srunner_run_all(lh_runner, CK_ENV);\n"
            "    int lh_failed = srunner_ntests_failed(lh_runner);\n"
            "    srunner_free(lh_runner);\n"
            "    return lh_failed != 0;\n"
            "}\n",
            count ? "    TCase *lh_tests;\n" : "", text_close(&additions));
    free(additions.bytes);
    return count;
}

json_t *suite_write(const TestSuite *suite, const CheckResult *result, const char *directory,
                    Error *error) {
    char *path = xformat("%s/tests.c", directory);
    char *command = native_arguments_text(suite->subject, suite->needs, directory, path);
    TextBuffer source;
    FILE *c = text_open(&source);
    fprintf(c,
            "/* One valid input for each path that ends well.\n *\n"
            " *     cc -fsanitize=address,undefined %s $(pkg-config --cflags --libs check) && "
            "./a.out\n */\n",
            command);
    bool is_written = native_put_sources(c, suite->subject, suite->needs, error);
    fputs("\n#include <check.h>\n", c);
    size_t count = put_tests(c, suite, result);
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
}
