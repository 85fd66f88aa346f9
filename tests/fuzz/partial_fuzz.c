/* Reads the bytes after the first as a partial structure, and places it in the input of the
 * function that the first picks. */
#include "analyses/structures/placement.h"
#include "finitizations/finitization.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *const entries[] = {"own",    "cell",  "aliased", "intrusive", "numbers",
                                      "vector", "value", "box",     "rooted"};
static const char rules[] = "vector.items in array[.capacity]\n"
                            "value.as.number when .kind in NUMBER\n"
                            "value.as.first when .kind in LIST\n"
                            "box.tagged in (&job.link | null) + 0 .. 1\n"
                            "box.compare in compare\n"
                            "global depth\n";

static const Finitization *fixed_finitization(void) {
    static const char *const files[] = {SOURCE_DIR "/tests/data/finitization_types.c"};
    static Finitization *finitization;
    Error error = {0};
    if (!finitization) {
        const Program *program =
            frontend_compile(&(Sources){.files = files, .file_count = 1}, &error);
        finitization = finitization_read(program, NULL, &(FinitizationOptions){0}, rules, &error);
    }
    return finitization;
}

static void place(const Partial *partial, const char *entry, Error *error) {
    const Finitization *finitization = fixed_finitization();
    const Program *program = finitization->program;
    Terms *terms = terms_new();
    InputSpace *space =
        finitization_space(finitization, program_function(program, entry), 3, terms, error);
    Layout *layout = layout_new(program, space, terms);
    Input *input = input_new(layout, UINT32_MAX, false);
    Placement *placement = placement_new(partial, input, error);
    size_t count = 0;
    while (placement_next(placement))
        count++;
    if (!error->message &&
        (input->log.count != input->root_size || (!count && !placement_obstacle(placement))))
        abort();
    placement_free(placement);
    input_free(input);
    layout_free(layout);
    input_space_free(space);
    terms_free(terms);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!size)
        return 0;
    char *text = strndup((const char *)bytes + 1, size - 1);
    Partial partial;
    Error error = {0};
    if (partial_parse(&partial, "fuzz.json", text, &error))
        place(&partial, entries[(uint8_t)(bytes[0] - '0') % COUNT_OF(entries)], &error);
    partial_free(&partial);
    error_free(&error);
    free(text);
    return 0;
}
