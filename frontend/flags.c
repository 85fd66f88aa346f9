#include "frontend/flags.h"

#include "support/files.h"

#include <ctype.h>
#include <fnmatch.h>
#include <jansson.h>
#include <string.h>

/* A build's flags may be meant for another compiler, so only those that shape the C are taken. */
static const char *const path_options[] = {"-I",       "-isystem", "-iquote",  "-idirafter",
                                           "-include", "-imacros", "--sysroot"};
static const char *const macro_options[] = {"-D", "-U"};
static const char *const language_flags[] = {
    "-std=*",          "-ansi",          "-pthread",        "-nostdinc",      "-f*signed-char",
    "-f*short-enums",  "-fshort-wchar",  "-fwrapv",         "-fno-wrapv",     "-f*strict-overflow",
    "-fms-extensions", "-fgnu89-inline", "-fcommon",        "-fpack-struct*", "-ffreestanding",
    "-mms-bitfields",  "-m32",           "-ffp-contract=*",
};

/* The command line's are meant for us, so all are taken but these. */
static const char *const dropped_flags[] = {
    "-O*",         "-g*",          "-f*sanitize*",  "-Wp,*_FORTIFY_SOURCE*", "-ftrapv*",
    "-f*lto*",     "-fprofile*",   "*-coverage",    "-ftrivial-auto*",       "-f*-prefix-map=*",
    "-ffast-math", "-save-temps*", "-finstrument*", "-fsyntax-only",         "-[cSE]",
    "-M*",         "-pg",          "-Wp,-M*",       "-ftime-trace*",         "-pedantic-errors",
    "-Werror*",
};
static const char *const dropped_options[] = {"-o", "-x", "-MF", "-MT", "-MQ", "-MJ"};

static bool matches(const char *word, const char *const patterns[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], word, 0) == 0)
            return true;
    return false;
}

static const char *option_of(const char *word, const char *const options[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(word, options[i], strlen(options[i])) == 0)
            return options[i];
    return NULL;
}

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

/* Splits as a shell would, but expands nothing. */
static void split_command(const char *command, Flags *into) {
    char *out = arena_new(&into->arena, strlen(command) + 1, 1);
    for (const char *at = command; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        PUSH(into->words, out);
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

static const char *text_at(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

static char *path_in_entry(const json_t *entry, const char *path) {
    return *path == '/' ? xstrdup(path) : xformat("%s/%s", text_at(entry, "directory"), path);
}

static void add_build_flags(Flags *flags, const json_t *entry, const Flags *command) {
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];
        const char *path_option = option_of(word, path_options, COUNT_OF(path_options));
        const char *option =
            path_option ? path_option : option_of(word, macro_options, COUNT_OF(macro_options));
        if (strcmp(word, "-Xclang") == 0) {
            i++;
        } else if (option) {
            const char *value = word + strlen(option);
            if (!*value && i + 1 < command->words.count)
                value = command->words.items[++i];
            value += *value == '=';
            char *copy = path_option ? path_in_entry(entry, value) : xstrdup(value);
            PUSH(flags->words, option);
            PUSH(flags->words, arena_adopt(&flags->arena, copy));
        } else if (matches(word, language_flags, COUNT_OF(language_flags))) {
            PUSH(flags->words, arena_adopt(&flags->arena, xstrdup(word)));
        }
    }
}

static void add_entry(Flags *flags, const json_t *entry) {
    Flags command = {0};
    size_t index;
    const json_t *argument;
    json_array_foreach(json_object_get(entry, "arguments"), index, argument) {
        if (json_is_string(argument))
            PUSH(command.words, json_string_value(argument));
    }
    if (command.words.count == 0)
        split_command(text_at(entry, "command"), &command);
    add_build_flags(flags, entry, &command);
    flags_free(&command);
}

/* A check is rarely part of the build. It then borrows the flags of a file that it includes, or
 * else of the C file whose path is most like its own. */
static size_t closeness(const char *path, const char *text, const char *other) {
    if (strcmp(path, other) == 0)
        return SIZE_MAX;
    if (fnmatch("*.c", other, 0) != 0)
        return 0;
    size_t shared = 0;
    while (path[shared] == other[shared])
        shared++;
    const char *name = basename(other);
    for (const char *at = text; (at = strstr(at, name)); at++)
        if (at > text && strchr("\"</", at[-1]) && at[strlen(name)] &&
            strchr("\">", at[strlen(name)]))
            return SIZE_MAX / 2 + shared;
    return 1 + shared;
}

static char *canonical(char *path) {
    char *real = realpath(path, NULL);
    if (!real)
        return path;
    free(path);
    return real;
}

static const json_t *closest_entry(const json_t *entries, const char *file, const char *text) {
    char *path = canonical(xstrdup(file));
    const json_t *best = NULL, *entry;
    size_t best_score = 0, index;
    json_array_foreach(entries, index, entry) {
        char *other = canonical(path_in_entry(entry, text_at(entry, "file")));
        size_t score = closeness(path, text, other);
        if (score > best_score) {
            best = entry;
            best_score = score;
        }
        free(other);
    }
    free(path);
    return best;
}

static bool add_from_database(Flags *flags, const char *directory, const char *file, Error *error) {
    char *path = fnmatch("*.json", directory, 0) == 0
                     ? xstrdup(directory)
                     : xformat("%s/compile_commands.json", directory);
    char *database = file_read_text(path, error);
    char *source = database ? file_read_text(file, error) : NULL;
    json_error_t problem;
    json_t *entries = source ? json_loads(database, 0, &problem) : NULL;
    const json_t *entry = entries ? closest_entry(entries, file, source) : NULL;
    if (entry)
        add_entry(flags, entry);
    else if (entries)
        error_set(error, "%s: it has no command that compiles a C file", path);
    else if (source)
        error_set(error, "%s:%d: %s", path, problem.line, problem.text);
    json_decref(entries);
    free(source);
    free(database);
    free(path);
    return entry != NULL;
}

bool flags_add_users(Flags *flags, const Sources *sources, const char *file, Error *error) {
    if (sources->build_directory &&
        !add_from_database(flags, sources->build_directory, file, error))
        return false;
    for (size_t i = 0; i < sources->flag_count; i++) {
        const char *word = sources->flags[i];
        bool has_value =
            i + 1 < sources->flag_count && (matches(word, path_options, COUNT_OF(path_options)) ||
                                            matches(word, macro_options, COUNT_OF(macro_options)));
        if (has_value)
            flags_add(flags, &sources->flags[i++], 2);
        else if (matches(word, dropped_options, COUNT_OF(dropped_options)))
            i++;
        else if (!matches(word, dropped_flags, COUNT_OF(dropped_flags)))
            PUSH(flags->words, word);
    }
    return true;
}
