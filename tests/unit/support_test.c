#include "support/alloc.h"
#include "support/files.h"
#include "support/json.h"
#include "support/process.h"
#include "support/suggest.h"
#include "support/text.h"
#include "support/watchdog.h"
#include "tests/support/suite.h"

#include <errno.h>
#include <glob.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void expect_file(const char *path, const char *expected) {
    Error error = {0};
    char *text = file_read_text(path, &error);
    ck_assert_pstr_eq(text, expected);
    free(text);
}

static void expect_error(Error *error, const char *part, bool is_incomplete) {
    ck_assert_msg(error->message && strstr(error->message, part), "%s", error->message);
    ck_assert(error->is_incomplete == is_incomplete);
    error_free(error);
}

START_TEST(text_is_read_alike_however_it_was_saved) {
    const char saved[] = "\xEF\xBB\xBFone\r\ntwo\rthree\n";
    Error error = {0};
    ck_assert(directory_make("a b/é//c/", &error));
    ck_assert(file_write("a b/é/c/file", saved, strlen(saved), &error));
    expect_file("a b/é/c/file", "one\ntwo\nthree\n");
}

START_TEST(what_is_not_a_text_file_is_refused) {
    Error error = {0};
    ck_assert(file_write("binary", "a\0b", 3, &error));
    ck_assert(!file_read_text("binary", &error));
    expect_error(&error, "binary: byte 2 is NUL", false);
    ck_assert(!file_read_text(".", &error));
    expect_error(&error, ".: cannot read: Is a directory", false);
    ck_assert(!directory_make("binary", &error));
    expect_error(&error, "binary: not a folder", false);
}

START_TEST(a_failed_write_keeps_the_old_file_and_leaves_no_other) {
    static char large[1 << 16];
    Error error = {0};
    ck_assert(file_write("kept", "old", 3, &error));
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof large / 2, sizeof large / 2});
    ck_assert(!file_write("kept", large, sizeof large, &error));
    expect_error(&error, "kept: cannot write", true);
    expect_file("kept", "old");
    glob_t others;
    ck_assert_int_eq(glob("kept?*", 0, NULL, &others), GLOB_NOMATCH);
}

START_TEST(a_process_gets_its_input_and_gives_both_outputs) {
    enum { SIZE = 1 << 20 };
    char *input = memset(xcalloc(SIZE + 1, 1), 'x', SIZE);
    ProcessResult result;
    Error error = {0};
    ck_assert(
        process_run((const char *[]){"sh", "-c", "cat; echo \"$0\" >&2; exit 7", "$(a b)", NULL},
                    input, &result, &error));
    ck_assert(result.status == 7 && result.output_size == SIZE &&
              strcmp(result.output, input) == 0);
    ck_assert_str_eq(result.errors, "$(a b)\n");
    process_result_free(&result);
    free(input);
    ck_assert(!process_run((const char *[]){"./absent", NULL}, NULL, &result, &error));
    expect_error(&error, "cannot run ./absent: No such file", false);
}

START_TEST(a_document_is_never_cut_short_for_want_of_memory) {
    json_string_setn_nocheck(json_text(""), "", SIZE_MAX / 4);
}

START_TEST(a_timeout_ends_a_running_process) {
    ProcessResult result;
    Error error = {0};
    watchdog_start(SIZE_MAX);
    watchdog_set_timeout(0.05);
    ck_assert(!process_run((const char *[]){"sleep", "1000", NULL}, NULL, &result, &error));
    ck_assert_int_eq(watchdog_lift(), STOP_TIMEOUT);
    expect_error(&error, "the timeout was reached while sleep ran", true);
    ck_assert(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

START_TEST(a_new_timeout_forgets_the_last_but_not_an_interruption) {
    watchdog_start(SIZE_MAX);
    stop_reason = STOP_TIMEOUT;
    watchdog_set_timeout(1000);
    ck_assert_int_eq(stop_reason, STOP_NONE);
    raise(SIGINT);
    watchdog_set_timeout(1000);
    ck_assert_int_eq(watchdog_lift(), STOP_INTERRUPT);
    ck_assert_int_eq(stop_reason, STOP_NONE);
}

START_TEST(too_much_memory_stops_the_work) {
    watchdog_start(1);
    while (!stop_reason)
        pause();
    ck_assert_int_eq(watchdog_lift(), STOP_MEMORY);
}

START_TEST(work_that_does_not_stop_is_ended) {
    watchdog_start(SIZE_MAX);
    watchdog_set_timeout(0.01);
    for (;;)
        clock_seconds();
}

START_TEST(work_with_much_memory_has_longer_to_stop) {
    enum { BYTES = 256 << 20 };
    volatile char *block = malloc(BYTES);
    for (size_t at = 0; at < BYTES; at += 4096)
        block[at] = 1;
    watchdog_start(SIZE_MAX);
    watchdog_set_timeout(0.01);
    for (clock_t end = clock() + CLOCKS_PER_SEC * 6 / 10; clock() < end;)
        clock_seconds();
    ck_assert_int_eq(watchdog_lift(), STOP_TIMEOUT);
    free((char *)block);
}

START_TEST(the_nearest_name_is_found) {
    const char *names[] = {"left", "right", "height", "key"};
    ck_assert_str_eq(nearest_name("rigth", names, 4), "right");
    ck_assert_str_eq(nearest_name("HEIGT", names, 4), "height");
    ck_assert_ptr_null(nearest_name("key", names, 0));
}

START_TEST(markup_is_valid_whatever_the_text) {
    TextBuffer buffer;
    text_put_markup(text_open(&buffer), "<a b='é'>&\"\x01\xE9");
    char *text = text_close(&buffer);
    ck_assert_str_eq(text, "&lt;a b=&#39;é&#39;&gt;&amp;&quot;\uFFFD\uFFFD");
    free(text);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, text_is_read_alike_however_it_was_saved);
    tcase_add_test(tests, what_is_not_a_text_file_is_refused);
    tcase_add_test(tests, a_failed_write_keeps_the_old_file_and_leaves_no_other);
    tcase_add_test(tests, a_process_gets_its_input_and_gives_both_outputs);
    tcase_add_test(tests, a_timeout_ends_a_running_process);
    tcase_add_test(tests, a_new_timeout_forgets_the_last_but_not_an_interruption);
    tcase_add_test(tests, too_much_memory_stops_the_work);
    tcase_add_exit_test(tests, work_that_does_not_stop_is_ended, 3);
    tcase_add_exit_test(tests, a_document_is_never_cut_short_for_want_of_memory, 3);
    tcase_add_test(tests, work_with_much_memory_has_longer_to_stop);
    tcase_add_test(tests, the_nearest_name_is_found);
    tcase_add_test(tests, markup_is_valid_whatever_the_text);
}
