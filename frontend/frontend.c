#include "frontend/cbmc_syntax.h"
#include "frontend/clang.h"
#include "frontend/flags.h"
#include "frontend/translation.h"
#include "support/stop.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Without a handler, LLVM would end the process. */
static void ignore_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    (void)diagnostic;
    (void)context;
}

static Translation translation_new(const Sources *sources) {
    Translation translation = {.sources = sources, .context = LLVMContextCreate()};
    LLVMContextSetDiagnosticHandler(translation.context, ignore_diagnostic, NULL);
    return translation;
}

static void translation_free(Translation *translation) {
    Map *maps[] = {&translation->exports,       &translation->replacements,
                   &translation->indices,       &translation->label_numbers,
                   &translation->files_by_node, &translation->files_by_path,
                   &translation->types_by_node, &translation->types_by_key,
                   &translation->definitions,   &translation->typedef_names};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    STACK_FREE(translation->modules);
    STACK_FREE(translation->functions);
    STACK_FREE(translation->globals);
    STACK_FREE(translation->unscanned);
    STACK_FREE(translation->constructors);
    STACK_FREE(translation->destructors);
    STACK_FREE(translation->unfilled);
    LLVMContextDispose(translation->context);
}

static bool check_readable(const char *file, Error *error) {
    struct stat status;
    if (access(file, R_OK) != 0 || stat(file, &status) != 0)
        return error_set(error, "%s: %s", file, strerror(errno));
    return S_ISREG(status.st_mode) || error_set(error, "%s: not a regular file", file);
}

/* Frees the result. NULL on error. */
static LLVMModuleRef read_result(Translation *translation, const char *file, ProcessResult *result,
                                 Error *error) {
    LLVMModuleRef module =
        result->status ? NULL : translation_read(translation, result->output, result->output_size);
    size_t length = strlen(result->errors);
    const char *lacking = module ? NULL : cbmc_syntax_in(result->errors);
    if (lacking) {
        error->is_incomplete = true;
        error_set(error, "%s: CBMC's %s is not supported\n%.*s", file, lacking, (int)length - 1,
                  result->errors);
    } else if (!module && result->status == 1 && length) {
        error_set(error, "%.*s", (int)length - 1, result->errors);
    } else if (!module && result->status) {
        error->is_incomplete = true;
        error_set(error, "%s: clang ended with status %d", file, result->status);
    } else if (!module) {
        error_set(error, "%s: with these compiler flags, clang writes no bitcode", file);
    }
    process_result_free(result);
    return module;
}

static void note_borrowed_flags(Translation *translation, const char *file) {
    Program *program = translation->program;
    Flags flags = {0};
    Error known = {0}; /* The file has compiled with them. */
    flags_add_builds(&flags, translation->sources, file, &known);
    if (flags.lender)
        PUSH(program->assumptions,
             ARENA_FORMAT(&program->arena, "%s has the flags that the build gives %s", file,
                          flags.lender));
    error_free(&known);
    flags_free(&flags);
}

static bool compile_files(Translation *translation, Error *error) {
    const Sources *sources = translation->sources;
    for (size_t i = 0; i < sources->file_count; i++) {
        ProcessResult result;
        if (!check_readable(sources->files[i], error) ||
            !clang_compile_in_dialect(sources, sources->files[i], &translation->program->dialect,
                                      &result, error) ||
            !read_result(translation, sources->files[i], &result, error))
            return false;
        if (sources->build_directory)
            note_borrowed_flags(translation, sources->files[i]);
    }
    return sources->file_count > 0 || error_set(error, "no C file was given");
}

static bool translate(Translation *translation, Error *error) {
    translation->layout = LLVMGetModuleDataLayout(translation->modules.items[0]);
    types_collect(translation);
    if (!symbols_collect(translation, error))
        return false;
    for (size_t i = 0; i < translation->globals.count; i++)
        if (!global_translate(translation, i, error))
            return false;
    for (size_t i = 0; i < translation->functions.count; i++) {
        if (stop_reason) {
            error->is_incomplete = true;
            return error_set(error, "%s while compiling", stop_description());
        }
        function_translate(translation, i);
    }
    enums_classify(translation);
    records_list(translation);
    marks_collect(translation);
    life_cycle_link(translation);
    conventions_link(translation);
    translation->program->error_number = address_named(translation, "lh_errno");
    return true;
}

Program *frontend_compile(const Sources *sources, Error *error) {
    Translation translation = translation_new(sources);
    Program *program = translation.program = xcalloc(1, sizeof *program);
    program->is_cstar = sources->is_cstar;
    bool is_translated = compile_files(&translation, error) && translate(&translation, error);
    translation_free(&translation);
    if (is_translated)
        return program;
    program_free(program);
    return NULL;
}

typedef struct {
    const char *const *expressions;
    size_t count;
    int64_t *values;
    bool *is_valid;
    bool *is_wanted; /* Still without a value, and not yet refused at the end of this file. */
} Evaluation;

/* Each definition claims to be in a file of its own, so that an error names its expression. */
static char *definitions_text(const Evaluation *evaluation) {
    TextBuffer text;
    text_open(&text);
    fputs("#ifndef offsetof\n#define offsetof __builtin_offsetof\n#endif\n", text.stream);
    for (size_t i = 0; i < evaluation->count; i++)
        if (evaluation->is_wanted[i])
            fprintf(text.stream, "#line 1 \"lh_value_%zu\"\nconst long lh_value_%zu = (%s) | 0;\n",
                    i, i, evaluation->expressions[i]);
    return text_close(&text);
}

/* Returns whether any was refused. */
static bool drop_refused(Evaluation *evaluation, const char *errors) {
    static const char prefix[] = "lh_value_";
    bool has_dropped = false;
    for (const char *at = errors; (at = strstr(at, prefix)); at++) {
        size_t index = strtoul(at + strlen(prefix), NULL, 10);
        if ((at == errors || at[-1] == '\n') && index < evaluation->count) {
            has_dropped |= evaluation->is_wanted[index];
            evaluation->is_wanted[index] = false;
        }
    }
    return has_dropped;
}

static void read_values(Evaluation *evaluation, LLVMModuleRef module) {
    for (size_t i = 0; i < evaluation->count; i++) {
        char *name = xformat("lh_value_%zu", i);
        LLVMValueRef global = LLVMGetNamedGlobal(module, name);
        LLVMValueRef value = global ? LLVMGetInitializer(global) : NULL;
        if (value && LLVMIsAConstantInt(value)) {
            evaluation->values[i] = LLVMConstIntGetSExtValue(value);
            evaluation->is_valid[i] = true;
        }
        free(name);
    }
}

static bool evaluate_after(Translation *translation, const char *file, Evaluation *evaluation,
                           Error *error) {
    for (size_t i = 0; i < evaluation->count; i++)
        evaluation->is_wanted[i] = !evaluation->is_valid[i];
    while (memchr(evaluation->is_wanted, true, evaluation->count)) {
        ProcessResult result;
        char *text = definitions_text(evaluation);
        bool has_run = clang_compile(translation->sources, file, text, &result, error);
        free(text);
        if (!has_run)
            return false;
        if (result.status == 0 || !drop_refused(evaluation, result.errors)) {
            LLVMModuleRef module = read_result(translation, file, &result, error);
            if (module)
                read_values(evaluation, module);
            return module != NULL;
        }
        process_result_free(&result);
    }
    return true;
}

bool frontend_evaluate(const Sources *sources, const char *const expressions[], size_t count,
                       int64_t values[], bool is_valid[], Error *error) {
    Translation translation = translation_new(sources);
    Evaluation evaluation = {expressions, count, values, is_valid, xcalloc(count, sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        values[i] = 0;
        is_valid[i] = false;
    }
    bool has_run = true;
    for (size_t i = 0; has_run && i < sources->file_count; i++)
        has_run = evaluate_after(&translation, sources->files[i], &evaluation, error);
    free(evaluation.is_wanted);
    translation_free(&translation);
    return has_run;
}
