/* Reads the bytes as a .fin file for a fixed program, and builds the space of each function. */
#include "finitizations/finitization.h"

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

static bool is_sound_field(const InputSpace *space, const Field *field) {
    if (!field->is_link)
        return field->variable != 0;
    for (size_t i = 0; i < field->target_count; i++)
        if (field->targets[i].kind == TARGET_SHAPE &&
            (!field->targets[i].shape || field->targets[i].shape >= space->shapes.count))
            return false;
    return field->bit_width == 64 && field->bit_offset % 8 == 0 &&
           !field->target_count != !field->unsettled;
}

/* What machine/input/space.h promises the engine. */
static bool is_sound(const InputSpace *space) {
    FOR_EACH (shape, space->shapes) {
        uint64_t end = 0;
        for (size_t i = 0; i < shape->field_count; i++) {
            const Field *field = &shape->fields[i];
            if (field->bit_offset < end || !is_sound_field(space, field))
                return false;
            end = field->bit_offset + field->bit_width;
        }
        if (end > 8 * shape->size || (!shape->count && space->shapes.count > 1))
            return false;
    }
    return true;
}

static void build(const Finitization *finitization, const Function *entry, int scope) {
    Error error = {0};
    Terms *terms = terms_new();
    InputSpace *space = finitization_space(finitization, entry, scope, terms, &error);
    if (!space == !error.message || (space && !is_sound(space)))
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
