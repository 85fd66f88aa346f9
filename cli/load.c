#include "cli/cli.h"

Sources sources_of(const Options *options) {
    return (Sources){.files = options->files.items,
                     .file_count = options->files.count,
                     .flags = options->flags.items,
                     .flag_count = options->flags.count,
                     .build_directory = options->build_directory,
                     .built_with = options->built_with,
                     .judged = options->judged,
                     .is_cstar = options->is_cstar};
}

bool load_program(const Options *options, Loaded *loaded, Error *error) {
    *loaded = (Loaded){.sources = sources_of(options)};
    loaded->program = frontend_compile(&loaded->sources, error);
    return loaded->program;
}

bool load(const Options *options, Loaded *loaded, Error *error) {
    if (!load_program(options, loaded, error))
        return false;
    FinitizationOptions rules = {.fin_path = options->fin,
                                 .invariants = options->invariants.items,
                                 .invariant_count = options->invariants.count,
                                 .driver = options->driver};
    loaded->finitization = finitization_load(loaded->program, &loaded->sources, &rules, error);
    return loaded->finitization;
}

void unload(Loaded *loaded) {
    if (loaded->finitization)
        finitization_free(loaded->finitization);
    if (loaded->program)
        program_free(loaded->program);
    *loaded = (Loaded){0};
}
