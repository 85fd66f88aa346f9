#include "report/reproducer.h"

#include "report/builder.h"
#include "report/c_text.h"
#include "support/files.h"
#include "support/text.h"

enum { ALARM_SECONDS = 2 };

static char *summary(const Example *example, const Failure *failure) {
    const char *entry = example->space->entry->name;
    if (!failure)
        return xformat("Runs %s on one input.", entry);
    const SourceFile *file = failure->location.file;
    return xformat("%s fails at %s:%u: %s", entry, file ? file->path : "?", failure->location.line,
                   failure->message);
}

static void put_comment(FILE *c, const Subject *subject, const Example *example,
                        const Failure *failure, const char *directory, const char *path) {
    bool needs_valgrind = failure && failure->kind == FAULT_UNINITIALIZED;
    char *what = summary(example, failure);
    char *comment = c_comment_text(what);
    char *command = native_command(
        subject, needs_valgrind ? "-g" : "-g -fsanitize=address,undefined", directory, path);
    fprintf(c, "/* %s\n *\n *     %s && %s./a.out\n */\n", comment, command,
            needs_valgrind ? "valgrind -q --error-exitcode=1 --track-origins=yes " : "");
    free(command);
    free(comment);
    free(what);
}

static bool put_program(FILE *c, const Subject *subject, const Example *example,
                        const Failure *failure, Error *error) {
    NativeNeeds needs = {.finds_leaks = failure && failure->kind == FAULT_LEAK};
    TextBuffer body;
    FILE *statements = text_open(&body);
    if (failure && failure->kind == FAULT_NONTERMINATION)
        fprintf(statements, "    lh_fail_after_seconds(%d);\n", ALARM_SECONDS);
    builder_put(statements, subject, example, &needs);
    text_close(&body);
    bool is_written = native_put_sources(c, subject, needs, error);
    fprintf(c, "\nint main(void) {\n%s    return 0;\n}\n", body.bytes);
    free(body.bytes);
    return is_written;
}

char *reproducer_write(const Subject *subject, const Example *example, const Failure *failure,
                       const char *directory, const char *stem, Error *error) {
    char *path = xformat("%s/%s.c", directory, stem);
    TextBuffer source;
    FILE *c = text_open(&source);
    put_comment(c, subject, example, failure, directory, path);
    bool is_written = put_program(c, subject, example, failure, error);
    text_close(&source);
    is_written = is_written && native_write_headers(subject, directory, error) &&
                 file_write(path, source.bytes, source.size, error);
    free(source.bytes);
    if (is_written)
        return path;
    free(path);
    return NULL;
}
