#include "cli/tables.h"

#include <errno.h>
#include <string.h>

/* Known before parsing, so that a wrong command line gets its JSON object too. */
static bool wants_json(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--json") == 0)
            return true;
    return false;
}

static Status run_watched(const Command *command, const Options *options, Error *error) {
    json_t *stopped = error_json("a limit or an interruption ended the run", true);
    char *last_words = options->json ? json_dumps(stopped, 0) : NULL;
    json_decref(stopped);
    watchdog_set_last_words(last_words);
    watchdog_start(options->max_memory);
    watchdog_set_timeout(command->bit == SWEEP ? 0 : options->timeout); /* It times each run. */
    Status status = command->function(options, error);
    watchdog_lift();
    watchdog_set_last_words(NULL);
    free(last_words);
    return status;
}

static Status run(int argc, char **argv, Error *error) {
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0) {
        puts("lazyheap " LAZYHEAP_VERSION);
        return STATUS_OK;
    }
    bool is_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    const Command *command = command_find(is_help ? "help" : argv[1], error);
    if (!command)
        return STATUS_ERROR;
    Options options;
    Status status = STATUS_OK;
    if (!options_parse(command, argc - 1, argv + 1, &options, error))
        status = STATUS_ERROR;
    else if (options.wants_help)
        print_command_help(command);
    else
        status = run_watched(command, &options, error);
    options_free(&options);
    return status;
}

int main(int argc, char **argv) {
    Error error = {0};
    Status status = run(argc, argv, &error);
    if (error.message)
        status = print_error(&error, wants_json(argc, argv));
    error_free(&error);
    errno = EIO;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "lazyheap: cannot write to standard output: %s\n", strerror(errno));
        return status == STATUS_OK ? STATUS_INCOMPLETE : (int)status;
    }
    return (int)status;
}
