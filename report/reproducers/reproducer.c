#include "report/reproducers/reproducer.h"

#include "report/formats/c_text.h"
#include "report/reproducers/builder.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

enum { ALARM_SECONDS = 2 };

static char *summary(const Example *example, const Failure *failure) {
    const char *entry = example->space->entry->name;
    if (!failure)
        return xformat("Runs %s on one input.", entry);
    const SourceFile *file = failure->location.file;
    return xformat("%s fails at %s:%u: %s", entry, file ? file->path : "?", failure->location.line,
                   failure->message);
}

static void put_comment(FILE *c, const Example *example, const Failure *failure,
                        const char *arguments) {
    char *what = summary(example, failure);
    char *comment = c_comment_text(what);
    fprintf(c, "/* %s\n *\n", comment);
    if (failure && failure->kind == FAULT_UNINITIALIZED)
        fprintf(c, " *     cc %s && valgrind -q --error-exitcode=1 --track-origins=yes ./a.out\n",
                arguments);
    else
        fprintf(c, " *     cc -fsanitize=address,undefined %s && ./a.out\n", arguments);
    fputs(" */\n", c);
    free(comment);
    free(what);
}

static void put_string(FILE *c, const char *text) {
    char *literal = c_string(text, strlen(text));
    fprintf(c, "        %s,\n", literal);
    free(literal);
}

/* Takes the arguments. */
static void put_launcher(FILE *c, Flags arguments) {
    fputs(
        "#ifndef LH_LINKED\n"
        "/* The sources clash if included together. Built alone, this runs the command above. */\n"
        "#define LH_LAUNCHES\n#include <lazyheap_replay.h>\n\n"
        "int main(void) {\n    lh_build_and_run(\n",
        c);
    char *here = getcwd(NULL, 0);
    put_string(c, here ? here : ".");
    free(here);
    FOR_EACH (word, arguments.words)
        put_string(c, *word);
    fputs("        NULL);\n}\n\n#else\n", c);
    flags_free(&arguments);
}

/* Free it. */
static char *main_body(const Subject *subject, const Example *example, const Failure *failure,
                       NativeNeeds *needs) {
    TextBuffer body;
    FILE *c = text_open(&body);
    if (failure && failure->kind == FAULT_NONTERMINATION)
        fprintf(c, "    lh_fail_after_seconds(%d);\n", ALARM_SECONDS);
    builder_put(c, subject, example, needs);
    return text_close(&body);
}

char *reproducer_write(const Subject *subject, const Example *example, const Failure *failure,
                       const char *directory, const char *stem, Error *error) {
    char *path = xformat("%s/%s.c", directory, stem);
    NativeNeeds needs = native_needs(subject, example->space->entry);
    needs.finds_leaks = failure && failure->kind == FAULT_LEAK;
    needs.finds_bad_access = failure && (failure->kind == FAULT_NULL_DEREFERENCE ||
                                         failure->kind == FAULT_OUT_OF_BOUNDS);
    char *body = main_body(subject, example, failure, &needs);
    char *arguments = native_arguments_text(subject, needs, directory, path);

    TextBuffer source;
    FILE *c = text_open(&source);
    put_comment(c, example, failure, arguments);
    if (needs.only_source)
        put_launcher(c, native_arguments(subject, needs, directory, path));
    bool is_written = native_put_sources(c, subject, needs, error);
    fprintf(c, "\nint main(void) {\n%s    return 0;\n}\n%s", body,
            needs.only_source ? "#endif\n" : "");
    text_close(&source);
    free(arguments);
    free(body);

    is_written = is_written && native_write_headers(subject, directory, error) &&
                 file_write(path, source.bytes, source.size, error);
    free(source.bytes);
    if (is_written)
        return path;
    free(path);
    return NULL;
}
