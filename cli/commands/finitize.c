#include "cli/cli.h"

#include <stdio.h>

/* A file with an invariant and no entry is one for `generate` or `solve`. */
static bool choose_entries(const Finitization *finitization, const char *name,
                           FunctionList *entries, Error *error) {
    Error first = {0};
    bool has_entries = finitization_entries(finitization, name, entries, &first);
    const Function *root = NULL;
    if (!has_entries && !entries->count)
        root = finitization_structure_root(finitization, name, error);
    if (root)
        PUSH(*entries, root);
    else if (!has_entries)
        error_set(error, "%s", first.message);
    error_free(&first);
    return has_entries || root;
}

Status command_finitize(const Options *options, Error *error) {
    Loaded loaded;
    FunctionList entries = {0};
    char *text = NULL;
    if (load(options, &loaded, error) &&
        choose_entries(loaded.finitization, options->entry, &entries, error))
        text = finitization_text(loaded.finitization, &entries, options->scope, error);
    if (text && options->json)
        print_json(json_pack("{s:s}", "finitization", text));
    else if (text)
        fputs(text, stdout);
    free(text);
    STACK_FREE(entries);
    unload(&loaded);
    return STATUS_OK;
}
