#include "frontend/flags.h"

#include <ctype.h>
#include <string.h>

void flags_add(Flags *flags, const char *const words[], size_t count) {
    for (size_t i = 0; i < count; i++)
        PUSH(flags->words, words[i]);
}

bool flags_contain(const Flags *flags, const char *word) {
    FOR_EACH (other, flags->words)
        if (strcmp(*other, word) == 0)
            return true;
    return false;
}

void flags_free(Flags *flags) {
    STACK_FREE(flags->words);
    arena_free(&flags->arena);
}

void flags_split(Flags *flags, const char *command) {
    char *out = arena_new(&flags->arena, strlen(command) + 1, 1);
    for (const char *at = command; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        PUSH(flags->words, out);
        for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                *out++ = *++at;
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? 0 : *at);
            else
                *out++ = *at;
        }
        *out++ = 0;
    }
}

bool flags_make_overflow_wrap(const Flags *flags) {
    bool wraps = false;
    FOR_EACH (word, flags->words) {
        if (strcmp(*word, "-fwrapv") == 0 || strcmp(*word, "-fno-strict-overflow") == 0)
            wraps = true;
        if (strcmp(*word, "-fno-wrapv") == 0 || strcmp(*word, "-fstrict-overflow") == 0)
            wraps = false;
    }
    return wraps;
}

bool flags_add_users(Flags *flags, const Sources *sources, const char *file, Error *error) {
    Flags given = {0};
    flags_add(&given, sources->flags, sources->flag_count);
    bool is_fine = (!sources->build_directory || flags_add_builds(flags, sources, file, error)) &&
                   flags_select(flags, &given, NULL, error);
    flags_free(&given);
    return is_fine;
}

void flags_add_past_driver(Flags *flags, const char *const words[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_header = strcmp(words[i], "-include") == 0 && i + 1 < count &&
                         (i == 0 || strcmp(words[i - 1], "-Xclang") != 0);
        if (is_header)
            flags_add(flags, (const char *[]){"-Xpreprocessor", words[i++], "-Xpreprocessor"}, 3);
        PUSH(flags->words, words[i]);
    }
}
