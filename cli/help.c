#include "cli/tables.h"

#include <string.h>

void print_overview(FILE *stream) {
    fputs("Usage: lazyheap COMMAND [OPTION...] ARGUMENT...\n"
          "Checks C code on every valid linked data structure up to a size.\n\n",
          stream);
    for (const Command *command = command_table; command < command_table + command_count; command++)
        fprintf(stream, "  %-12s%s\n", command->name, command->summary);
    fputs("\nExit status: 0 holds or done, 1 fails, 2 wrong command or input, 3 incomplete.\n"
          "See 'lazyheap COMMAND --help' for its options, and 'lazyheap --version'.\n",
          stream);
}

Status command_help(const Options *options, Error *error) {
    const char *topic = options->files.count ? options->files.items[0] : NULL;
    if (!topic)
        print_overview(stdout);
    else if (strcmp(topic, "man") == 0)
        print_manual_page();
    else if (strcmp(topic, "bash") == 0)
        print_bash_completion();
    else {
        const Command *command = command_find(topic, error);
        if (!command)
            return STATUS_ERROR;
        print_command_help(command);
    }
    return STATUS_OK;
}
