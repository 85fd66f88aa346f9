/* If they can, all sources become one translation unit, so that static functions and private types
 * are within reach. Macros rename what would then clash. */
#include "report/reproducers/native.h"

#include "frontend/clang.h"
#include "frontend/embed.h"
#include "report/formats/c_text.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

EMBED(replay_header_text, "report/reproducers/lazyheap_replay.h");

static const char *const allocators[] = {"malloc",        "calloc", "realloc", "reallocarray",
                                         "aligned_alloc", "strdup", "strndup"};

static const char *const generators[] = {"rand", "random", "lrand48"};

static const char cstar_prelude[] =
    "#define LH_CSTAR\n"
    "#pragma GCC diagnostic ignored \"-Wint-conversion\"\n"
    "#pragma GCC diagnostic ignored \"-Wincompatible-pointer-types\"\n"
    "#pragma GCC diagnostic ignored \"-Wimplicit-function-declaration\"\n"
    "#pragma GCC diagnostic ignored \"-Wimplicit-int\"\n"
    "#define malloc lh_cstar_malloc\n";

/* Under another name, main is no longer excused from these. */
static const char main_prelude[] = "#pragma GCC diagnostic ignored \"-Wreturn-type\"\n"
                                   "#pragma GCC diagnostic ignored \"-Wmissing-prototypes\"\n";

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

static char *symbol_name(const Subject *subject, NativeNeeds needs, Symbol symbol) {
    SymbolList symbols = users_symbols(subject->program);
    size_t source = needs.only_source ? 0 : clashing_source(subject, &symbols, symbol);
    STACK_FREE(symbols);
    return source ? xformat("%s_of_file%zu", symbol.name, source) : xstrdup(symbol.name);
}

/* C* programs define functions of the C library for themselves, with other types. */
static bool is_renamed(const Program *program, const Function *function) {
    return function->code && is_users(function->location) &&
           (program->is_cstar || strcmp(function->name, "main") == 0);
}

char *native_function_name(const Subject *subject, NativeNeeds needs, const Function *function) {
    if (is_renamed(subject->program, function))
        return xformat("checked_%s", function->name);
    return symbol_name(subject, needs,
                       (Symbol){function->name, function->location, function->is_static});
}

char *native_global_name(const Subject *subject, NativeNeeds needs, const Global *global) {
    return symbol_name(subject, needs, (Symbol){global->name, global->location, global->is_static});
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

static bool compiles(const Sources *sources, const char *file, const char *appendix) {
    ProcessResult result = {0};
    Error error = {0};
    bool does = clang_compile(sources, file, appendix, &result, &error) && result.status == 0;
    process_result_free(&result);
    error_free(&error);
    return does;
}

static bool compile_together(const Subject *subject) {
    TextBuffer others;
    FILE *c = text_open(&others);
    Error error = {0};
    for (size_t number = 2; number <= subject->sources->file_count; number++)
        put_source(c, subject, number, &error);
    error_free(&error);
    bool they_do = compiles(subject->sources, subject->sources->files[0], text_close(&others));
    free(others.bytes);
    return they_do;
}

NativeNeeds native_needs(const Subject *subject, const Function *entry) {
    const Sources *sources = subject->sources;
    NativeNeeds needs = {0};
    if (sources->file_count == 1 || compile_together(subject))
        return needs;
    for (size_t i = 0; entry->location.file && i < sources->file_count; i++)
        if (strcmp(sources->files[i], entry->location.file->path) == 0)
            needs.only_source = sources->files[i];
    char *use = xformat("void *lh_entry = %s;\n", entry->name);
    for (size_t i = 0; !needs.only_source && i < sources->file_count; i++)
        if (compiles(sources, sources->files[i], use))
            needs.only_source = sources->files[i];
    free(use);
    return needs;
}

typedef struct {
    const char *prefix, *name;
} Renaming;

typedef STACK(Renaming) RenamingList;

static bool is_from_library(const Program *program, const char *name) {
    const Function *function = program_function(program, name);
    return function && !(function->code && is_users(function->location));
}

/* The macros that stand around all the sources. */
static RenamingList renamings(const Program *program, NativeNeeds needs) {
    RenamingList list = {0};
    FOR_EACH (function, program->functions)
        if (is_renamed(program, function))
            PUSH(list, (Renaming){"checked_", function->name});
    for (size_t i = 0; needs.plans_allocations && !program->is_cstar && i < COUNT_OF(allocators);
         i++)
        if (is_from_library(program, allocators[i]))
            PUSH(list, (Renaming){"lh_", allocators[i]});
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        if (is_from_library(program, generators[i]))
            PUSH(list, (Renaming){"lh_", generators[i]});
    return list;
}

bool native_put_sources(FILE *c, const Subject *subject, NativeNeeds needs, Error *error) {
    const Program *program = subject->program;
    FaultSet ignored = subject->settings->ignored;
    fputs("#undef NDEBUG\n", c);
    if (needs.finds_leaks)
        fputs("#define LH_FINDS_LEAKS\n", c);
    if (needs.finds_bad_access)
        fputs("#define LH_FINDS_BAD_ACCESS\n", c);
    if (fault_in(ignored, FAULT_OVERFLOW) || program->is_cstar)
        fputs("#define LH_WRAPS\n", c);
    if (fault_in(ignored, FAULT_UNINITIALIZED))
        fputs("#define LH_ZEROES_MEMORY\n", c);
    if (program->is_cstar || program_function(program, "main"))
        fputs(main_prelude, c);
    if (program->is_cstar)
        fprintf(c, "%s%s", cstar_prelude, frontend_cstar_header_text());
    RenamingList macros = renamings(program, needs);
    FOR_EACH (macro, macros)
        fprintf(c, "#define %s %s%s\n", macro->name, macro->prefix, macro->name);
    bool is_written = !needs.only_source || put_include(c, needs.only_source, error);
    for (size_t number = 1; !needs.only_source && number <= subject->sources->file_count; number++)
        is_written = put_source(c, subject, number, error) && is_written;
    FOR_EACH (macro, macros)
        fprintf(c, "#undef %s\n", macro->name);
    STACK_FREE(macros);
    fputs("#include <lazyheap_replay.h>\n", c);
    return is_written;
}

Flags native_arguments(const Subject *subject, NativeNeeds needs, const char *directory,
                       const char *path) {
    const Sources *sources = subject->sources;
    Flags flags = {0};
    flags_add(&flags, (const char *[]){"-g", "-I", directory, path}, 4);
    Error unknown = {0}; /* They were read once already, to compile the sources. */
    for (size_t i = 0; i < (sources->build_directory ? sources->file_count : 1); i++)
        flags_add_users(&flags, sources, sources->files[i], &unknown);
    error_free(&unknown);
    if (is_from_library(subject->program, "lh_math"))
        PUSH(flags.words, "-lm");
    if (!needs.only_source)
        return flags;
    for (size_t i = 0; i < sources->file_count; i++)
        if (sources->files[i] != needs.only_source)
            PUSH(flags.words, sources->files[i]);
    flags_add(&flags, (const char *[]){"-DLH_LINKED", "-UNDEBUG"}, 2);
    RenamingList macros = renamings(subject->program, needs);
    FOR_EACH (macro, macros) {
        char *word = xformat("-D%s=%s%s", macro->name, macro->prefix, macro->name);
        PUSH(flags.words, arena_adopt(&flags.arena, word));
    }
    STACK_FREE(macros);
    return flags;
}

char *native_arguments_text(const Subject *subject, NativeNeeds needs, const char *directory,
                            const char *path) {
    Flags flags = native_arguments(subject, needs, directory, path);
    TextBuffer command;
    FILE *stream = text_open(&command);
    FOR_EACH (word, flags.words) {
        char *quoted = shell_word(*word);
        fprintf(stream, "%s%s", word == flags.words.items ? "" : " ", quoted);
        free(quoted);
    }
    flags_free(&flags);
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
