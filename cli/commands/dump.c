#include "cli/cli.h"

Status command_dump(const Options *options, Error *error) {
    Loaded loaded;
    if (load_program(options, &loaded, error))
        frontend_dump(loaded.program, stdout);
    unload(&loaded);
    return STATUS_OK;
}
