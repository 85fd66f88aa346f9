/* Finds how a build compiles a file, in its compile_commands.json. */
#include "frontend/flags.h"

#include "support/files.h"

#include <fnmatch.h>
#include <jansson.h>
#include <string.h>

typedef struct {
    const char *path; /* Of the database. */
    const json_t *entries;
    const char *wanted_text; /* Only commands that contain it count. May be NULL. */
} Database;

static const char *text_at(const json_t *entry, const char *key) {
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

static char *path_in_entry(const json_t *entry, const char *path) {
    return *path == '/' ? xstrdup(path) : xformat("%s/%s", text_at(entry, "directory"), path);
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

/* The caller frees it. */
static char *file_of(const json_t *entry) {
    return canonical(path_in_entry(entry, text_at(entry, "file")));
}

static Flags command_of(const json_t *entry) {
    Flags command = {0};
    size_t index;
    const json_t *argument;
    json_array_foreach(json_object_get(entry, "arguments"), index, argument) {
        if (json_is_string(argument))
            PUSH(command.words, json_string_value(argument));
    }
    if (command.words.count == 0)
        flags_split(&command, text_at(entry, "command"));
    return command;
}

static bool is_wanted(const Database *database, const json_t *entry) {
    if (!database->wanted_text)
        return true;
    Flags command = command_of(entry);
    bool has_text = false;
    FOR_EACH (word, command.words)
        has_text |= strstr(*word, database->wanted_text) != NULL;
    flags_free(&command);
    return has_text;
}

/* The built file that lends its flags to the one at `path`, or NULL. The caller frees it. */
static char *closest_file(const Database *database, const char *path, const char *text) {
    char *best = NULL;
    size_t best_score = 0, index;
    const json_t *entry;
    json_array_foreach(database->entries, index, entry) {
        char *other = file_of(entry);
        size_t score = closeness(path, text, other);
        if (score > best_score && is_wanted(database, entry)) {
            free(best);
            best = xstrdup(other);
            best_score = score;
        }
        free(other);
    }
    return best;
}

static bool add_entry(Flags *flags, const Database *database, const json_t *entry, Error *error) {
    Flags command = command_of(entry);
    BuildPlace place = {text_at(entry, "directory"),
                        ARENA_FORMAT(&command.arena, "%s: the command for %s", database->path,
                                     text_at(entry, "file"))};
    bool is_fine = flags_select(flags, &command, &place, error);
    flags_free(&command);
    return is_fine;
}

/* CMake defines NAME_EXPORTS in each shared library, which only changes what it exports. */
static size_t skip_export_macros(const Flags *flags, size_t at) {
    while (at + 1 < flags->words.count && strcmp(flags->words.items[at], "-D") == 0 &&
           fnmatch("*_EXPORTS", flags->words.items[at + 1], 0) == 0)
        at += 2;
    return at;
}

/* The word at `at`, or its value if it has one. */
static const char *telling_word(const Flags *flags, size_t at) {
    return flags->words
        .items[at + (at + 1 < flags->words.count && *flags->words.items[at + 1] != '-')];
}

/* The first word in which they differ, or NULL. */
static const char *difference(const Flags *a, const Flags *b) {
    for (size_t i = 0, k = 0;; i++, k++) {
        i = skip_export_macros(a, i);
        k = skip_export_macros(b, k);
        if (k == b->words.count)
            return i == a->words.count ? NULL : telling_word(a, i);
        if (i == a->words.count || strcmp(a->words.items[i], b->words.items[k]) != 0)
            return telling_word(b, k);
    }
}

/* A build may compile a file several times. They must all give the same program. */
static bool add_entries_of(Flags *flags, const Database *database, const char *built,
                           Error *error) {
    Flags first = {0};
    bool is_fine = true, has_first = false;
    for (size_t i = 0; is_fine && i < json_array_size(database->entries); i++) {
        const json_t *entry = json_array_get(database->entries, i);
        char *file = file_of(entry);
        if (strcmp(file, built) == 0 && is_wanted(database, entry)) {
            Flags other = {0};
            is_fine = add_entry(has_first ? &other : &first, database, entry, error);
            const char *word = is_fine && has_first ? difference(&first, &other) : NULL;
            if (word)
                is_fine = error_set(error,
                                    "%s: %s has several commands, which differ in `%s`; choose one "
                                    "with --built-with TEXT, such as the name of its target",
                                    database->path, built, word);
            has_first = true;
            flags_free(&other);
        }
        free(file);
    }
    FOR_EACH (word, first.words)
        PUSH(flags->words, ARENA_FORMAT(&flags->arena, "%s", *word));
    flags_free(&first);
    return is_fine;
}

static bool add_closest(Flags *flags, const Database *database, const char *file, Error *error) {
    char *source = file_read_text(file, error);
    if (!source)
        return false;
    char *path = canonical(xstrdup(file)), *built = closest_file(database, path, source);
    bool is_fine = built && add_entries_of(flags, database, built, error);
    if (!built)
        error_set(error, "%s: it has no command that compiles a C file%s%s", database->path,
                  database->wanted_text ? " and contains " : "",
                  database->wanted_text ? database->wanted_text : "");
    else if (strcmp(built, path) != 0)
        flags->lender = ARENA_FORMAT(&flags->arena, "%s", built);
    free(built);
    free(path);
    free(source);
    return is_fine;
}

bool flags_add_builds(Flags *flags, const Sources *sources, const char *file, Error *error) {
    const char *directory = sources->build_directory;
    char *path = fnmatch("*.json", directory, 0) == 0
                     ? xstrdup(directory)
                     : xformat("%s/compile_commands.json", directory);
    char *text = file_read_text(path, error);
    json_error_t problem;
    json_t *entries = text ? json_loads(text, 0, &problem) : NULL;
    if (text && !entries)
        error_set(error, "%s:%d: %s", path, problem.line, problem.text);
    bool is_fine =
        entries && add_closest(flags, &(Database){path, entries, sources->built_with}, file, error);
    json_decref(entries);
    free(text);
    free(path);
    return is_fine;
}
