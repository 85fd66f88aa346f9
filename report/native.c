/* All sources become one translation unit, so that static functions and private types are within
 * reach. Macros rename what would then clash. */
#include "report/native.h"

#include "report/c_text.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

extern const char replay_header_text[];
const char *frontend_cstar_header_text(void);

static const char *const allocators[] = {"malloc",        "calloc", "realloc", "reallocarray",
                                         "aligned_alloc", "strdup", "strndup"};

static const char cstar_prelude[] =
    "#define LH_CSTAR\n"
    "#pragma GCC diagnostic ignored \"-Wint-conversion\"\n"
    "#pragma GCC diagnostic ignored \"-Wincompatible-pointer-types\"\n"
    "#pragma GCC diagnostic ignored \"-Wimplicit-function-declaration\"\n"
    "#pragma GCC diagnostic ignored \"-Wimplicit-int\"\n"
    "#pragma GCC diagnostic ignored \"-Wreturn-type\"\n"
    "#define malloc lh_cstar_malloc\n";

typedef struct {
    const char *name;
    Location location;
    bool is_static;
} Symbol;

typedef STACK(Symbol) SymbolList;

static bool is_users(Location location) {
    return location.file && !location.file->is_harness && !location.file->is_system;
}

static SymbolList users_symbols(const Program *program) {
    SymbolList symbols = {0};
    FOR_EACH (function, program->functions)
        if (function->code && is_users(function->location))
            PUSH(symbols, (Symbol){function->name, function->location, function->is_static});
    FOR_EACH (global, program->globals)
        if (global->name && !global->is_undefined && is_users(global->location))
            PUSH(symbols, (Symbol){global->name, global->location, global->is_static});
    return symbols;
}

/* The number, from 1, of the source that defines a static symbol whose name is used elsewhere too.
 * Otherwise 0. */
static size_t clashing_source(const Subject *subject, const SymbolList *symbols, Symbol symbol) {
    const Sources *sources = subject->sources;
    if (!symbol.is_static || sources->file_count == 1 || !symbol.location.file)
        return 0;
    bool clashes = false;
    FOR_EACH (other, *symbols)
        clashes = clashes || (other->location.file != symbol.location.file &&
                              strcmp(other->name, symbol.name) == 0);
    for (size_t i = 0; clashes && i < sources->file_count; i++)
        if (strcmp(sources->files[i], symbol.location.file->path) == 0)
            return i + 1;
    return 0;
}

static char *symbol_name(const Subject *subject, Symbol symbol) {
    SymbolList symbols = users_symbols(subject->program);
    size_t source = clashing_source(subject, &symbols, symbol);
    STACK_FREE(symbols);
    return source ? xformat("%s_of_file%zu", symbol.name, source) : xstrdup(symbol.name);
}

/* C* programs define functions of the C library for themselves, with other types. */
static bool is_renamed(const Program *program, const Function *function) {
    return function->code && is_users(function->location) &&
           (program->is_cstar || strcmp(function->name, "main") == 0);
}

char *native_function_name(const Subject *subject, const Function *function) {
    if (is_renamed(subject->program, function))
        return xformat("checked_%s", function->name);
    return symbol_name(subject, (Symbol){function->name, function->location, function->is_static});
}

char *native_global_name(const Subject *subject, const Global *global) {
    return symbol_name(subject, (Symbol){global->name, global->location, global->is_static});
}

static bool put_include(FILE *c, const char *file, Error *error) {
    char *path = realpath(file, NULL);
    bool has_quote = path && strchr(path, '"');
    bool is_fit = path && !strpbrk(path, has_quote ? ">\r\n" : "\r\n");
    if (is_fit)
        fprintf(c, has_quote ? "#include <%s>\n" : "#include \"%s\"\n", path);
    free(path);
    return is_fit || error_set(error, "%s: a reproducer cannot #include this path", file);
}

static bool put_source(FILE *c, const Subject *subject, size_t number, Error *error) {
    SymbolList symbols = users_symbols(subject->program);
    STACK(const char *) renamed = {0};
    FOR_EACH (symbol, symbols)
        if (clashing_source(subject, &symbols, *symbol) == number)
            PUSH(renamed, symbol->name);
    FOR_EACH (name, renamed)
        fprintf(c, "#define %s %s_of_file%zu\n", *name, *name, number);
    bool is_written = put_include(c, subject->sources->files[number - 1], error);
    FOR_EACH (name, renamed)
        fprintf(c, "#undef %s\n", *name);
    STACK_FREE(renamed);
    STACK_FREE(symbols);
    return is_written;
}

/* Writes the macros that stand around all the sources, or else takes them back. */
static void put_renamings(FILE *c, const Program *program, NativeNeeds needs, bool defines) {
    FOR_EACH (function, program->functions)
        if (is_renamed(program, function))
            fprintf(c, defines ? "#define %1$s checked_%1$s\n" : "#undef %s\n", function->name);
    for (size_t i = 0; needs.plans_allocations && !program->is_cstar && i < COUNT_OF(allocators);
         i++) {
        const Function *function = program_function(program, allocators[i]);
        if (function && !(function->code && is_users(function->location)))
            fprintf(c, defines ? "#define %1$s lh_%1$s\n" : "#undef %s\n", allocators[i]);
    }
}

bool native_put_sources(FILE *c, const Subject *subject, NativeNeeds needs, Error *error) {
    const Program *program = subject->program;
    FaultSet ignored = subject->settings->ignored;
    fputs("#undef NDEBUG\n", c);
    if (needs.finds_leaks)
        fputs("#define LH_FINDS_LEAKS\n", c);
    if (fault_in(ignored, FAULT_OVERFLOW) || program->is_cstar)
        fputs("#define LH_WRAPS\n", c);
    if (fault_in(ignored, FAULT_UNINITIALIZED))
        fputs("#define LH_ZEROES_MEMORY\n", c);
    if (program->is_cstar)
        fprintf(c, "%s%s", cstar_prelude, frontend_cstar_header_text());
    put_renamings(c, program, needs, true);
    for (size_t number = 1; number <= subject->sources->file_count; number++)
        if (!put_source(c, subject, number, error))
            return false;
    put_renamings(c, program, needs, false);
    fputs("#include <lazyheap_replay.h>\n", c);
    return true;
}

static void put_word(FILE *stream, const char *text) {
    char *word = shell_word(text);
    fprintf(stream, " %s", word);
    free(word);
}

char *native_command(const Subject *subject, const char *options, const char *directory,
                     const char *path) {
    TextBuffer command;
    FILE *stream = text_open(&command);
    fprintf(stream, "cc %s -I", options);
    put_word(stream, directory);
    put_word(stream, path);
    for (size_t i = 0; i < subject->sources->flag_count; i++)
        put_word(stream, subject->sources->flags[i]);
    char *text = c_comment_text(text_close(&command));
    free(command.bytes);
    return text;
}

static bool write_header(const char *directory, const char *name, const char *text, Error *error) {
    char *path = xformat("%s/%s", directory, name);
    bool is_written = file_write(path, text, strlen(text), error);
    free(path);
    return is_written;
}

static bool turns_assertions_off(const Program *program) {
    bool does = false;
    FOR_EACH (file, program->files) {
        Error unread = {0};
        char *text =
            is_users((Location){.file = *file}) ? file_read_text((*file)->path, &unread) : NULL;
        does = does || (text && strstr(text, "NDEBUG"));
        free(text);
        error_free(&unread);
    }
    return does;
}

bool native_write_headers(const Subject *subject, const char *directory, Error *error) {
    static const char assert_header[] =
        "#pragma GCC system_header\n#undef NDEBUG\n#include_next <assert.h>\n";
    return directory_make(directory, error) &&
           write_header(directory, "lazyheap.h", frontend_header_text(), error) &&
           write_header(directory, "lazyheap_replay.h", replay_header_text, error) &&
           (!turns_assertions_off(subject->program) ||
            write_header(directory, "assert.h", assert_header, error));
}
