/* Reads the bytes as a .fin file for a fixed program, and builds the space of each function. */
#include "finitizations/rules.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const Program *fixed_program(void) {
    static const char *const files[] = {SOURCE_DIR "/tests/data/finitization_types.c"};
    static Program *program;
    Error error = {0};
    if (!program)
        program = frontend_compile(&(Sources){.files = files, .file_count = 1}, &error);
    if (!program)
        abort();
    return program;
}

static void build(const Finitization *finitization, const Function *entry, int scope) {
    Error error = {0};
    Terms *terms = terms_new();
    InputSpace *space = finitization_space(finitization, entry, scope, terms, &error);
    if (!space == !error.message)
        abort();
    input_space_free(space);
    terms_free(terms);
    error_free(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const Program *program = fixed_program();
    char *text = strndup((const char *)bytes, size);
    Error error = {0};
    Finitization *finitization = finitization_read(
        program, NULL, &(FinitizationOptions){.fin_path = "fuzz.fin"}, text, &error);
    if (!finitization == !error.message)
        abort();
    /* Only the functions that the text names, to keep each run short. */
    FOR_EACH (function, program->functions)
        if (finitization && function->code && strstr(text, function->name))
            build(finitization, function, (int)(size % 4));
    finitization_free(finitization);
    error_free(&error);
    free(text);
    return 0;
}
