/* What becomes of each compiler flag. A build's flags may be meant for another compiler, so each is
 * honoured, known to be harmless, or refused by name. The command line's are meant for us, so one
 * that no rule knows goes to clang. */
#include "frontend/flags.h"

#include "support/files.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RESPONSE_FILES = 1000 };

/* clang-format off */

/* These take a value, joined to them or as the next word. -include-pch must precede -include. */
static const char *const folder_options[] = {
    "-iquote", "-I", "-isystem", "-idirafter", "--sysroot", "-isysroot"};
static const char *const header_options[] = {"-include-pch", "-include", "-imacros"};
static const char *const other_options[] = {"-D", "-U", "--target", "-target", "-x"};

/* These are dropped with the word after them. */
static const char *const harmless_options[] = {
    "-o", "-M[FTQJ]", "--param", "-Xlinker", "-Xassembler", "-[Llzu]", "-dumpbase*", "-dumpdir",
    "-dependency-file", "--serialize-diagnostics", "-gcc-toolchain"};

/* They would hide a branch or a fault, or change what clang writes. */
static const char *const hiding_flags[] = {
    "-O*", "-g*", "-f*sanitize*", "-ftrapv*", "-f*lto*", "-fprofile*", "*-coverage",
    "-ftrivial-auto*", "-f*-prefix-map=*", "-save-temps*", "-finstrument*", "-fsyntax-only",
    "-[cSE]", "-M*", "-pg", "-ftime-trace*", "-pedantic-errors", "-Werror*", "-f*exceptions",
    "-f*strict-aliasing", "-finline-*", "-fno-inline-*", "-finline", "-fno-inline"};

/* They change what the source means, and clang knows them. */
static const char *const honoured_flags[] = {
    "-std=*", "--std=*", "-ansi", "-pthread", "-nostdinc", "-nostdlibinc", "-undef", "-trigraphs",
    "-f*signed-char", "-f*short-enums", "-f*short-wchar", "-fwrapv", "-fno-wrapv",
    "-f*strict-overflow", "-f*ms-extensions", "-f*gnu89-inline", "-fcommon", "-fno-common",
    "-f*pack-struct*", "-ffreestanding", "-fhosted", "-fasm", "-fno-asm", "-f*gnu-keywords",
    "-f*dollars-in-identifiers", "-f*lax-vector-conversions*", "-fopenmp*", "-fblocks",
    "-f*-charset=*", "-ffp-contract=*", "-f*fast-math", "-f*finite-math-only",
    "-f*unsafe-math-optimizations", "-f*associative-math", "-f*reciprocal-math", "-f*signed-zeros"};

/* They choose warnings, optimizations, hardening, linking or the form of the object file. */
static const char *const harmless_flags[] = {
    "-[wvsHpP]", "-W*", "-pedantic", "-pipe", "-Qunused-arguments", "--param=*", "-[Llo]?*",
    "-shared*", "-static*", "-rdynamic", "-pie", "-no-pie", "-nostdlib", "-nostartfiles",
    "-nodefaultlibs", "-*canonical-prefixes", "-*integrated-as", "--gcc-toolchain=*", "-emit-pch",
    "-*specs=*/redhat/*", "-*specs=*/dpkg/*", "-mtune=*", "-mcmodel=*", "-masm=*", "-mtls-*",
    "-m*red-zone", "-m*omit-leaf-frame-pointer", "-m*stack*", "-mindirect-branch*",
    "-mfunction-return=*", "-mharden-sls=*", "-mretpoline*", "-m*mcount", "-mfentry",
    "-m*accumulate-outgoing-args", "-mprefer-*", "-mfpmath=sse", "-m64"};

/* Likewise, each after -f or -fno-. */
static const char *const harmless_features[] = {
    "[pP][iI][cCeE]", "plt", "semantic-interposition", "visibility*", "*-sections",
    "*unwind-tables", "omit-frame-pointer", "stack-*", "cf-protection*", "zero-call-used-regs=*",
    "harden*", "builtin*", "delete-null-pointer-checks", "diagnostics-*", "*-diagnostics",
    "message-length=*", "max-errors=*", "error-limit=*", "show-*", "*-backtrace-limit=*",
    "track-macro-expansion*", "ansi-escape-codes", "analyzer*", "permissive", "pch-*", "debug-*",
    "dump-*", "opt-info*", "var-tracking*", "dwarf2-cfi-asm", "*-debug", "eliminate-unused-*",
    "record-*", "ident", "verbose-asm", "random-seed=*", "use-ld=*", "use-linker-plugin", "addrsig",
    "tls-model=*", "tree-*", "ipa-*", "loop-*", "sched*", "gcse*", "align-*", "unroll-*",
    "peel-loops", "unswitch-loops", "split-*", "reorder-*", "toplevel-reorder", "graphite*",
    "*vectorize", "vect-cost-model=*", "*-optimizations", "optimize-*", "jump-tables",
    "merge-*constants", "keep-*", "conserve-stack", "partial-inlining", "rename-registers", "web",
    "tracer", "ivopts", "strength-reduce", "crossjumping", "if-conversion*", "thread-jumps",
    "defer-pop", "prefetch-loop-arrays", "predictive-commoning", "devirtualize*", "whole-program",
    "unit-at-a-time", "allow-store-data-races", "zero-initialized-in-bss", "strict-flex-arrays*",
    "trampolines", "math-errno", "trapping-math", "rounding-math", "signaling-nans", "float-store",
    "excess-precision=*", "signed-bitfields", "patchable-function-entry=*", "test-coverage"};

/* Of the other -m flags, which clang gets, these ask for another machine. */
static const char *const foreign_flags[] = {
    "-m16", "-m32", "-mx32", "-mfpmath=*", "-mlong-double-64", "-mlong-double-128", "-m*soft-float",
    "-mabi=ms", "-mllvm", "-mbig-endian", "-mthumb*", "-mcpu=*", "-mmcu=*"};

/* Compilers whose names say that they build for another machine, or another language. */
static const char *const foreign_compilers[] = {
    "arm*-*", "aarch64*-*", "riscv*-*", "mips*-*", "powerpc*-*", "ppc*-*", "s390*-*", "i[3-6]86-*",
    "avr-*", "xtensa*-*", "sparc*-*", "m68k-*", "msp430-*", "loongarch*-*", "sh4-*", "alpha-*",
    "hppa*-*", "wasm*-*", "*mingw*", "*darwin*", "*bsd*-*", "*gnux32-*", "emcc", "sdcc", "cl",
    "*cl.exe", "clang-cl", "*++", "*++-*"};

/* clang-format on */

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

#define MATCHES(word, patterns) matches(word, patterns, COUNT_OF(patterns))
#define OPTION_OF(word, options) option_of(word, options, COUNT_OF(options))

typedef struct {
    Flags *flags;
    const BuildPlace *build;
    Error *error;
    Flags plain; /* The given words, with no response file or wrapper left among them. */
    unsigned response_files;
} Selection;

static const char *keep(const Selection *selection, const char *word) {
    return ARENA_FORMAT(&selection->flags->arena, "%s", word);
}

static const char *from_folder(const Selection *selection, const char *folder, const char *path) {
    return *path == '/' ? keep(selection, path)
                        : ARENA_FORMAT(&selection->flags->arena, "%s/%s", folder, path);
}

static const char *located(const Selection *selection, const char *path) {
    return selection->build ? from_folder(selection, selection->build->directory, path)
                            : keep(selection, path);
}

static bool refuse_target(const Selection *selection, const char *word) {
    selection->error->is_incomplete = true;
    return error_set(selection->error, "%s has `%s`, and only C for x86-64 Linux is supported",
                     selection->build ? selection->build->name : "the command line", word);
}

static bool refuse_flag(const Selection *selection, const char *word) {
    return error_set(selection->error,
                     "%s has `%s`, whose effect on the program is unknown; in place of -p, give "
                     "the flags that matter after --",
                     selection->build ? selection->build->name : "the command line", word);
}

static bool unwrap(Selection *selection, const Flags *given);

static bool read_response_file(Selection *selection, const char *name) {
    const char *path = located(selection, name);
    if (++selection->response_files > MAX_RESPONSE_FILES)
        return error_set(selection->error, "%s: response files name each other in a circle", path);
    char *text = file_read_text(path, selection->error);
    Flags inner = {0};
    if (text)
        flags_split(&inner, text);
    bool is_read = text && unwrap(selection, &inner);
    flags_free(&inner);
    free(text);
    return is_read;
}

static bool unwrap(Selection *selection, const Flags *given) {
    Flags *plain = &selection->plain;
    for (size_t i = 0; i < given->words.count; i++) {
        char *word = arena_adopt(&plain->arena, xstrdup(given->words.items[i]));
        bool is_wrapper = strcmp(word, "-Xpreprocessor") == 0 ||
                          (selection->build && strcmp(word, "-Xclang") == 0);
        if (*word == '@' && !read_response_file(selection, word + 1))
            return false;
        if (fnmatch("-Wp,*", word, 0) == 0) {
            for (char *rest = word + strlen("-Wp,"); rest;) {
                const char *part = strsep(&rest, ",");
                /* Here, unlike elsewhere, these two take a file. */
                PUSH(plain->words,
                     strcmp(part, "-MD") == 0 || strcmp(part, "-MMD") == 0 ? "-MF" : part);
            }
        } else if (*word != '@' && !is_wrapper) {
            PUSH(plain->words, word);
        }
    }
    return true;
}

static bool select_option(Selection *selection, const char *option, const char *value) {
    Flags *flags = selection->flags;
    if (strcmp(option, "-x") == 0)
        return !selection->build || !strstr(value, "++") || refuse_target(selection, value);
    if (strstr(option, "-target"))
        return (fnmatch("x86_64*-linux*", value, 0) == 0 && !strstr(value, "x32") &&
                !strstr(value, "android")) ||
               refuse_target(selection, value);
    if (strcmp(option, "-include-pch") == 0) {
        /* The header that it was made from takes its place. */
        char *header = arena_adopt(&flags->arena, xstrdup(value)), *suffix = strrchr(header, '.');
        if (suffix)
            *suffix = '\0';
        if (flags_contain(&selection->plain, header))
            return true;
        return suffix && access(located(selection, header), R_OK) == 0
                   ? select_option(selection, "-include", header)
                   : refuse_flag(selection, option);
    }
    PUSH(flags->words, option);
    PUSH(flags->words,
         OPTION_OF(option, folder_options) ? located(selection, value) : keep(selection, value));
    return true;
}

static bool is_harmless(const char *word) {
    if (MATCHES(word, harmless_flags))
        return true;
    size_t prefix = strlen(fnmatch("-fno-*", word, 0) == 0 ? "-fno-" : "-f");
    return fnmatch("-f*", word, 0) == 0 && MATCHES(word + prefix, harmless_features);
}

static bool select_flag(Selection *selection, const char *word) {
    if (strcmp(word, "-Ofast") == 0)
        word = "-ffast-math";
    if (strcmp(word, "-ftrapv") == 0)
        word = "-fno-wrapv";
    if (MATCHES(word, hiding_flags))
        return true;
    if (!MATCHES(word, honoured_flags)) {
        bool is_machine_flag = fnmatch("-m*", word, 0) == 0;
        if (is_harmless(word) && (selection->build || is_machine_flag))
            return true;
        if (MATCHES(word, foreign_flags))
            return refuse_target(selection, word);
        if (selection->build && !is_machine_flag)
            return *word != '-' || refuse_flag(selection, word);
    }
    PUSH(selection->flags->words, keep(selection, word));
    return true;
}

static bool select_words(Selection *selection) {
    const char **words = selection->plain.words.items;
    size_t count = selection->plain.words.count, i = 0;
    /* The compiler, after any launcher such as ccache. */
    for (; selection->build && i < count && *words[i] != '-'; i++)
        if (!strstr(words[i], ".c") && MATCHES(basename(words[i]), foreign_compilers))
            return refuse_target(selection, basename(words[i]));
    for (; i < count; i++) {
        const char *word = words[i], *option = OPTION_OF(word, folder_options);
        option = option ? option : OPTION_OF(word, header_options);
        option = option ? option : OPTION_OF(word, other_options);
        if (option) {
            const char *value = word + strlen(option);
            if (!*value && i + 1 < count)
                value = words[++i];
            if (!select_option(selection, option, value + (*value == '=' && option[1] == '-')))
                return false;
        } else if (strcmp(word, "-Xclang") == 0 && i + 1 < count) {
            if (!MATCHES(words[++i], hiding_flags))
                flags_add(selection->flags, (const char *[]){"-Xclang", keep(selection, words[i])},
                          2);
        } else if (MATCHES(word, harmless_options)) {
            i++;
        } else if (!select_flag(selection, word)) {
            return false;
        }
    }
    return true;
}

/* A build's compiler looks in its own working folder, not in ours, and then along the path. */
static const char *find_header(const Selection *selection, const char *name) {
    const char *path = located(selection, name);
    const Flags *flags = selection->flags;
    for (size_t kind = 0; kind < COUNT_OF(folder_options); kind++)
        for (size_t i = 0; i + 1 < flags->words.count && access(path, R_OK) != 0; i++)
            if (flags->words.items[i] == folder_options[kind])
                path = from_folder(selection, flags->words.items[i + 1], name);
    return access(path, R_OK) == 0 ? path : name;
}

bool flags_select(Flags *flags, const Flags *given, const BuildPlace *build, Error *error) {
    Selection selection = {.flags = flags, .build = build, .error = error};
    bool is_fine = unwrap(&selection, given) && select_words(&selection);
    for (size_t i = 0; is_fine && build && i + 1 < flags->words.count; i++)
        if (OPTION_OF(flags->words.items[i], header_options))
            flags->words.items[i + 1] = find_header(&selection, flags->words.items[i + 1]);
    flags_free(&selection.plain);
    return is_fine;
}
