#include "frontend/clang.h"

#include "frontend/cbmc_syntax.h"
#include "frontend/embed.h"
#include "frontend/flags.h"
#include "frontend/repairs.h"
#include "support/files.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    Flags flags; /* All that decides how the file parses. */
    STACK(int) descriptors;
} Compiler;

EMBED(lazyheap_header, "harness/lazyheap.h");
EMBED(assert_header, "harness/checker/assert.h");
EMBED(cstar_header, "harness/cstar.h");
EMBED(klee_header, "harness/checker/klee.h");
EMBED(cprover_header, "harness/checker/cprover.h");

static const struct {
    const char *name, *text;
} headers[] = {{"lazyheap.h", lazyheap_header},
               {"assert.h", assert_header},
               {"cstar.h", cstar_header},
               {"klee/klee.h", klee_header},
               {"cprover.h", cprover_header}};

/* __NO_CTYPE turns glibc's table lookups into calls of our model, which add no paths. The warnings
 * are those that newer clangs make errors. */
static const char *const parsing_flags[] = {"-x",
                                            "c",
                                            "-w",
                                            "-D__LAZYHEAP__",
                                            "-D__NO_CTYPE",
                                            "-UNDEBUG",
                                            "-U_FORTIFY_SOURCE",
                                            "-Wno-implicit-function-declaration",
                                            "-Wno-implicit-int",
                                            "-Wno-int-conversion",
                                            "-Wno-incompatible-pointer-types",
                                            "-Wno-return-type"};

/* Proofs often replace these functions, so calls of them must stay calls. */
static const char *const cbmc_flags[] = {"-include", (HARNESS_DIRECTORY "/cprover.h"),
                                         "-fno-builtin-memcpy", "-fno-builtin-memmove",
                                         "-fno-builtin-memset"};

/* What glibc's headers leave in a file that gcc has preprocessed, and clang does not know. */
static const char *const gcc_flags[] = {"-D__malloc__(...)=__malloc__", "-D_Float32=float",
                                        "-D_Float32x=double",           "-D_Float64=double",
                                        "-D_Float64x=long double",      "-D_Float128=__float128"};

static const char *const cstar_flags[] = {"-ffreestanding", "-fwrapv", "-include",
                                          HARNESS_DIRECTORY "/cstar.h"};

/* Only when it optimizes does clang write the bodies of C99's inline functions, so it is told to,
 * with every pass turned off. The sanitizers keep the faults that it would fold away even so. A
 * failed check for overflow is a trap, and the others call handlers whose names tell them apart. */
static const char *const output_flags[] = {"-c",
                                           "-emit-llvm",
                                           "-o",
                                           "-",
                                           "-O1",
                                           "-U__OPTIMIZE__",
                                           "-fno-inline",
                                           "-fno-strict-aliasing",
                                           "-Xclang",
                                           "-disable-lifetime-markers",
                                           "-Xclang",
                                           "-disable-llvm-passes",
                                           "-Xclang",
                                           "-disable-llvm-verifier",
                                           "-g",
                                           "-fdebug-compilation-dir=.",
                                           "-fno-eliminate-unused-debug-types",
                                           "-femit-all-decls",
                                           "-fno-discard-value-names",
                                           "-fno-crash-diagnostics",
                                           "-fno-color-diagnostics",
                                           "-fsanitize=integer-divide-by-zero,array-bounds",
                                           "-fsanitize-trap=signed-integer-overflow,shift,builtin",
                                           "-fno-sanitize-recover=all",
                                           "-fsanitize-minimal-runtime",
                                           "-fno-sanitize-ignorelist"};

const char *frontend_header_text(void) {
    return lazyheap_header;
}

const char *frontend_cstar_header_text(void) {
    return cstar_header;
}

const char *frontend_klee_header_text(void) {
    return klee_header;
}

const char *frontend_cprover_header_text(void) {
    return cprover_header;
}

/* A file in memory leaves nothing behind, however the run ends. */
static bool offer_file(Compiler *compiler, const char *path, const char *text, Error *error) {
    int file = memfd_create("source", MFD_CLOEXEC);
    if (file >= 0)
        PUSH(compiler->descriptors, file);
    if (file < 0 || dprintf(file, "%s", text) < 0) {
        error->is_incomplete = true;
        return error_set(error, "cannot hand %s to clang: %s", path, strerror(errno));
    }
    const char *words[] = {
        "-Xclang", "-remap-file", "-Xclang",
        ARENA_FORMAT(&compiler->flags.arena, "%s;/proc/%d/fd/%d", path, getpid(), file)};
    flags_add(&compiler->flags, words, COUNT_OF(words));
    return true;
}

/* For clang, glibc's headers define those types themselves. */
static bool is_preprocessed_by_gcc(const char *file) {
    Error unread = {0};
    char *text = fnmatch("*.i", file, 0) == 0 ? file_read_text(file, &unread) : NULL;
    bool is = text && !strstr(text, "typedef float _Float32;");
    free(text);
    error_free(&unread);
    return is;
}

/* Close it even if this fails. */
static bool compiler_open(Compiler *compiler, const Sources *sources, const char *file,
                          const Dialect *dialect, Error *error) {
    *compiler = (Compiler){0};
    PUSH(compiler->flags.words, "-I" HARNESS_DIRECTORY);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (!offer_file(
                compiler,
                ARENA_FORMAT(&compiler->flags.arena, HARNESS_DIRECTORY "/%s", headers[i].name),
                headers[i].text, error))
            return false;
    FOR_EACH (rewriting, dialect->rewritings)
        if (!offer_file(compiler, rewriting->path, rewriting->text, error))
            return false;
    if (dialect->has_header)
        flags_add(&compiler->flags, cbmc_flags, COUNT_OF(cbmc_flags));
    if (!flags_add_users(&compiler->flags, sources, file, error))
        return false;
    flags_add(&compiler->flags, parsing_flags, COUNT_OF(parsing_flags));
    if (is_preprocessed_by_gcc(file))
        flags_add(&compiler->flags, gcc_flags, COUNT_OF(gcc_flags));
    if (sources->is_cstar)
        flags_add(&compiler->flags, cstar_flags, COUNT_OF(cstar_flags));
    return true;
}

static void compiler_close(Compiler *compiler) {
    FOR_EACH (descriptor, compiler->descriptors)
        close(*descriptor);
    STACK_FREE(compiler->descriptors);
    flags_free(&compiler->flags);
}

static const char *const feature_flags[] = {
    /* Without these, clang 14 cannot emit every function of its own <immintrin.h>. */
    "-mamx-int8", "-mamx-bf16",
    /* Newer clangs would expand these with a branch, which the model does without. */
    "-fno-builtin-abs", "-fno-builtin-labs", "-fno-builtin-llabs",
    /* These would become intrinsics, and so miss the model. */
    "-fno-builtin-floor", "-fno-builtin-ceil", "-fno-builtin-trunc", "-fno-builtin-round",
    "-fno-builtin-fmin", "-fno-builtin-fmax", "-fno-builtin-rint", "-fno-builtin-nearbyint",
    "-fno-builtin-floorf", "-fno-builtin-ceilf", "-fno-builtin-truncf", "-fno-builtin-roundf"};

static void add_output_flags(Flags *flags, const Sources *sources) {
    bool wraps = flags_make_overflow_wrap(flags);
    flags_add(flags, output_flags, COUNT_OF(output_flags));
    flags_add(flags, feature_flags, COUNT_OF(feature_flags));
    if (!sources->is_cstar)
        PUSH(flags->words, "-fsanitize=shift,builtin,vla-bound");
    PUSH(flags->words, wraps ? "-fwrapv" : "-fno-wrapv");
    if (!wraps)
        PUSH(flags->words, "-fsanitize=signed-integer-overflow");
}

/* Preprocessed text has those headers in it already. */
static void empty_includes(Flags *flags) {
    bool is_header = false;
    FOR_EACH (word, flags->words) {
        if (strcmp(*word, "-Xclang") == 0)
            continue;
        *word = is_header ? "/dev/null" : *word;
        is_header = strcmp(*word, "-include") == 0;
    }
}

static const char *preprocessed_text(const Sources *sources, const char *file) {
    for (size_t i = 0; sources->preprocessed && i < sources->file_count; i++)
        if (sources->files[i] == file)
            return sources->preprocessed[i];
    return NULL;
}

/* Compiles, unless `dump` has the flags for something else, up to a NULL. */
static bool run_clang(const Sources *sources, const char *file, const char *appendix,
                      const char *const dump[], const Dialect *dialect, ProcessResult *result,
                      Error *error) {
    Compiler compiler;
    Flags command = {0};
    bool has_run = false;
    if (compiler_open(&compiler, sources, file, dialect, error)) {
        PUSH(command.words, LAZYHEAP_CLANG);
        const char *text = preprocessed_text(sources, file);
        if (text)
            empty_includes(&compiler.flags);

        flags_add_past_driver(&command, compiler.flags.words.items, compiler.flags.words.count);
        for (size_t i = 0; dump && dump[i]; i++)
            PUSH(command.words, dump[i]);
        if (!dump)
            add_output_flags(&command, sources);
        if (*file == '-' || *file == '@')
            file = arena_adopt(&command.arena, xformat("./%s", file));
        if (appendix)
            flags_add_past_driver(&command,
                                  (const char *[]){"-ferror-limit=0", "-include", file, "-"}, 4);
        else if (text)
            flags_add(&command, (const char *[]){"-x", "cpp-output", "-"}, 3);
        else
            PUSH(command.words, file);
        PUSH(command.words, NULL);
        has_run = process_run(command.words.items, text ? text : appendix, result, error);
    }
    flags_free(&command);
    compiler_close(&compiler);
    return has_run;
}

static bool mentions_cbmc(const ProcessResult *result) {
    static const char prefix[] = "__CPROVER_";
    return strstr(result->errors, prefix) || strstr(result->errors, "__builtin___mem") ||
           memmem(result->output, result->output_size, prefix, strlen(prefix));
}

/* Each file is rewritten once, since the compiler's later messages are about the new text. */
static bool rewrite_file(Dialect *dialect, const char *name, const char *errors) {
    char *path = realpath(name, NULL);
    bool is_new = path != NULL;
    FOR_EACH (rewriting, dialect->rewritings)
        is_new = is_new && strcmp(rewriting->path, path) != 0;
    Error unread = {0};
    char *text = is_new ? file_read_text(path, &unread) : NULL;
    char *mended = text ? repair_declarations(text, name, errors) : NULL;
    char *rewritten = text && cbmc_syntax_in(errors) ? cbmc_rewrite(mended ? mended : text) : NULL;
    dialect->has_header |= rewritten != NULL;
    bool has_changed = rewritten || mended;
    if (has_changed)
        PUSH(dialect->rewritings, (Rewriting){path, xstrdup(rewritten ? rewritten : mended)});
    else
        free(path);
    free(rewritten);
    free(mended);
    free(text);
    error_free(&unread);
    return has_changed;
}

/* Rewrites the files at whose lines the compiler's messages point. Returns whether any is new. */
static bool rewrite_blamed_files(Dialect *dialect, const char *errors) {
    bool has_grown = false;
    for (const char *line = errors; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        char *name = xformat("%.*s", (int)strcspn(line, ":\n"), line);
        if (line[strlen(name)] == ':' && isdigit((unsigned char)line[strlen(name) + 1]))
            has_grown |= rewrite_file(dialect, name, errors);
        free(name);
    }
    return has_grown;
}

/* A file that turns out to be written for CBMC is compiled again in its dialect. The header is left
 * out for one that has declarations of its own, which clash with it. */
static bool run_in_dialect(const Sources *sources, const char *file, const char *appendix,
                           const char *const dump[], Dialect *dialect, ProcessResult *result,
                           Error *error) {
    bool had_header = dialect->has_header;
    for (;;) {
        if (!run_clang(sources, file, appendix, dump, dialect, result, error))
            return false;
        bool has_grown = result->status && rewrite_blamed_files(dialect, result->errors);
        if (!has_grown && (dialect->has_header || !mentions_cbmc(result)))
            break;
        dialect->has_header |= mentions_cbmc(result);
        process_result_free(result);
    }
    if (!result->status || !strstr(result->errors, "cprover.h"))
        return true;
    process_result_free(result);
    dialect->has_header = false;
    bool has_run = run_clang(sources, file, appendix, dump, dialect, result, error);
    dialect->has_header = had_header;
    return has_run;
}

static bool run_as_needed(const Sources *sources, const char *file, const char *appendix,
                          const char *const dump[], ProcessResult *result, Error *error) {
    Dialect dialect = {0};
    bool has_run = run_in_dialect(sources, file, appendix, dump, &dialect, result, error);
    dialect_free(&dialect);
    return has_run;
}

bool clang_compile_in_dialect(const Sources *sources, const char *file, Dialect *dialect,
                              ProcessResult *result, Error *error) {
    return run_in_dialect(sources, file, NULL, NULL, dialect, result, error);
}

bool clang_compile(const Sources *sources, const char *file, const char *appendix,
                   ProcessResult *result, Error *error) {
    return run_as_needed(sources, file, appendix, NULL, result, error);
}

bool clang_dump_syntax(const Sources *sources, const char *file, const char *name,
                       ProcessResult *result, Error *error) {
    const char *dump[] = {"-fsyntax-only",
                          "-Xclang",
                          "-ast-dump=json",
                          "-Xclang",
                          "-ast-dump-filter",
                          "-Xclang",
                          name,
                          NULL};
    return run_as_needed(sources, file, NULL, dump, result, error);
}

bool clang_dump_tokens(const Sources *sources, const char *file, const Dialect *dialect,
                       ProcessResult *result, Error *error) {
    const char *dump[] = {"-fsyntax-only", "-Xclang", "-dump-tokens", NULL};
    return run_clang(sources, file, NULL, dump, dialect, result, error);
}
