/* Hands a command's rows of the option table to argp, for parsing and for help. */
#include "cli/cli.h"
#include "cli/tables.h"
#include "support/suggest.h"
#include "support/tuning.h"

#include <argp.h>
#include <errno.h>
#include <string.h>

enum { FIRST_LONG_KEY = 256 };

typedef struct {
    const Command *command;
    Options *options;
    Error *error;
    int unread; /* Where in argv the next option or operand starts. */
} Parser;

static bool accepts(const Command *command, const Option *option) {
    return option->commands & command->bit;
}

static int key_of(const Option *option) {
    return option->name[1] ? FIRST_LONG_KEY + (int)(option - option_table) : option->name[0];
}

static const Option *find_option(unsigned commands, const char *name) {
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->commands & commands && strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static const struct argp_option *argp_rows(const Command *command, Arena *arena) {
    struct argp_option *rows = arena_new(arena, option_count + 1, sizeof *rows), *row = rows;
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (accepts(command, option))
            *row++ = (struct argp_option){.name = option->name[1] ? option->name : NULL,
                                          .key = key_of(option),
                                          .arg = option->argument,
                                          .doc = arena_adopt(arena, option_description(option))};
    return rows;
}

static const char *nearest_option(const Command *command, const char *name, Arena *arena) {
    const char **names = arena_new(arena, option_count, sizeof *names);
    size_t count = 0;
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (accepts(command, option) && option->name[1])
            names[count++] = option->name;
    return nearest_name(name, names, count);
}

/* argp tells only that it could not read `word`. */
static void explain(const Command *command, const char *word, Arena *arena, Error *error) {
    char *typed = arena_adopt(arena, xformat("%.*s", (int)strcspn(word, "="), word));
    const char *name = typed + strspn(typed, "-");
    const Option *own = find_option(command->bit, name);
    if (own && strcmp(typed, arena_adopt(arena, option_spelling(own))) == 0)
        error_set(error, own->argument ? "%s needs a value" : "%s takes no value", typed);
    else if (!own && find_option(~0U, name))
        error_set(error, "%s is not an option of '%s'; see 'lazyheap %s --help'", typed,
                  command->name, command->name);
    else if (!own && word[1] != '-' && find_option(command->bit, "I"))
        error_set(error, "unknown option '%s'; flags for the compiler go after '--'", word);
    else
        error_set(error, "unknown option '%s'; did you mean '--%s'?", typed,
                  nearest_option(command, name, arena));
}

static error_t on_key(int key, char *text, struct argp_state *state) {
    Parser *parser = state->input;
    if (key == ARGP_KEY_ERROR && parser->unread < state->argc)
        explain(parser->command, state->argv[parser->unread], &parser->options->arena,
                parser->error);
    if (key == ARGP_KEY_ARG) {
        parser->unread = state->next;
        PUSH(parser->options->files, text);
        return 0;
    }
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (accepts(parser->command, option) && key_of(option) == key) {
            parser->unread = state->next;
            return option_store(option, text, parser->options, parser->error) ? 0 : EINVAL;
        }
    return ARGP_ERR_UNKNOWN;
}

/* What follows "--" goes to the compiler, if the command has one. Returns what is left of argc. */
static int take_compiler_flags(const Command *command, int argc, char **argv, Options *options) {
    int end = 0;
    while (end < argc && (strcmp(argv[end], "--") != 0 || !find_option(command->bit, "I")))
        end++;
    for (int i = end + 1; i < argc; i++)
        PUSH(options->flags, argv[i]);
    return end;
}

static void show_on_stdout(const char *bytes, size_t size) {
    fwrite(bytes, 1, size, stdout);
}

static void show_on_stderr(const char *bytes, size_t size) {
    fwrite(bytes, 1, size, stderr);
}

/* The defaults that depend on other options or on the machine. */
static void complete(const Command *command, Options *options) {
    if (command->bit & (CHECK | EXPLORE) && options->scope == SCOPE_DEEPEN &&
        options->sequence_length == UNBOUNDED && options->timeout == 0)
        options->timeout = DEFAULT_DEEPENING_SECONDS;
    if (!options->max_memory)
        options->max_memory = default_memory(resources_available(), options->jobs, options->shard) /
                              (command->bit == SWEEP ? (size_t)options->jobs : 1);
    if (options->shows_output)
        options->settings.on_output = options->json ? show_on_stderr : show_on_stdout;
}

bool options_parse(const Command *command, int argc, char **argv, Options *options, Error *error) {
    *options = (Options){.scope = SCOPE_DEEPEN, .sequence_length = UNBOUNDED};
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (accepts(command, option) && option->initial &&
            !option_store(option, option->initial, options, error))
            return false;
    argc = take_compiler_flags(command, argc, argv, options);
    Parser parser = {command, options, error, 1};
    struct argp argp = {.options = argp_rows(command, &options->arena), .parser = on_key};
    if (argp_parse(&argp, argc, argv, ARGP_IN_ORDER | ARGP_SILENT, NULL, &parser) != 0)
        return error_set(error, "wrong arguments; see 'lazyheap %s --help'", command->name);
    complete(command, options);
    diagnostics = options->diagnostics;
    FOR_EACH (assignment, options->tunings)
        if (!tuning_set(*assignment, error))
            return false;
    size_t count = options->files.count;
    if (options->wants_help || (count >= command->min_operands && count <= command->max_operands))
        return true;
    return error_set(error, "too %s arguments; usage: lazyheap %s %s",
                     count < command->min_operands ? "few" : "many", command->name,
                     command->operands);
}

void options_free(Options *options) {
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->kind == OPTION_LIST)
            STACK_FREE(*(NameList *)((char *)options + option->offset));
    STACK_FREE(options->files);
    STACK_FREE(options->flags);
    arena_free(&options->arena);
}

void print_command_help(const Command *command) {
    Arena arena = {0};
    const char *flags = find_option(command->bit, "I") ? " [-- FLAG...]" : "";
    struct argp argp = {.options = argp_rows(command, &arena),
                        .args_doc = arena_adopt(&arena, xformat("%s%s", command->operands, flags)),
                        .doc = arena_adopt(&arena, xformat("%s.", command->summary))};
    argp_help(&argp, stdout, ARGP_HELP_SHORT_USAGE | ARGP_HELP_DOC | ARGP_HELP_LONG,
              arena_adopt(&arena, xformat("lazyheap %s", command->name)));
    arena_free(&arena);
}
