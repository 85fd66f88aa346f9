#include "report/reproducers/command.h"

#include "report/formats/c_text.h"
#include "support/text.h"

#include <string.h>

const char sanitizer_option[] = "-fsanitize=address,undefined";

static const char *own(Flags *command, char *word) {
    return arena_adopt(&command->arena, word);
}

static void add_users_flags(Flags *command, const Sources *sources, size_t number) {
    Error unknown = {0}; /* They were read once already, to compile the sources. */
    flags_add_users(command, sources, sources->files[number - 1], &unknown);
    error_free(&unknown);
}

Flags build_command(const Subject *subject, const NativeNeeds *needs, const char *option,
                    const char *directory, const char *path) {
    const Sources *sources = subject->sources;
    Flags command = {0}, objects = {0};
    const char *safe_path = own(&command, xformat("%s%s", strchr("-@", *path) ? "./" : "", path));
    const char *start[] = {"cc", option, "-g", "-I", directory, safe_path};
    for (size_t number = 1; needs->own_source && number <= sources->file_count; number++) {
        if (number == needs->own_source)
            continue;
        const char *object = own(&command, xformat("%s.%zu.o", safe_path, number));
        PUSH(objects.words, object);
        flags_add(&command, start, COUNT_OF(start));
        add_users_flags(&command, sources, number);
        const char *end[] = {own(&command, xformat("-DLH_UNIT=%zu", number)), "-c", "-o", object,
                             NULL};
        flags_add(&command, end, COUNT_OF(end));
    }
    flags_add(&command, start, COUNT_OF(start));
    add_users_flags(&command, sources, needs->own_source ? needs->own_source : 1);
    if (needs->own_source)
        flags_add(&command,
                  (const char *[]){own(&command, xformat("-DLH_UNIT=%zu", needs->own_source))}, 1);
    flags_add(&command, objects.words.items, objects.words.count);
    if (is_from_library(subject->program, "lh_math"))
        PUSH(command.words, "-lm");
    PUSH(command.words, NULL);
    flags_free(&objects);
    return command;
}

char *build_command_text(const Flags *command) {
    TextBuffer line;
    FILE *stream = text_open(&line);
    for (size_t i = 0; i + 1 < command->words.count; i++) {
        const char *word = command->words.items[i];
        char *quoted = word ? shell_word(word) : xstrdup("&&");
        fprintf(stream, "%s%s", i ? " " : "", quoted);
        free(quoted);
    }
    char *text = c_comment_text(text_close(&line));
    free(line.bytes);
    return text;
}
