#include "cli/tables.h"
#include "support/suggest.h"

#include <string.h>

#define MANY SIZE_MAX

const Command command_table[] = {
    {"check", CHECK, command_check, "FILE...", 1, MANY,
     "Run the entries on every valid input, and report failures"},

    {"explore", EXPLORE, command_explore, "FILE...", 1, MANY,
     "Try every sequence of a library's operations, and report failures"},

    {"merge", MERGE, command_merge, "JSON...", 1, MANY, "Join the results of a check's shards"},

    {"generate", GENERATE, command_generate, "FILE...", 1, MANY,
     "List every valid structure once, up to isomorphism"},

    {"solve", SOLVE, command_solve, "FILE... --partial HEAP.json", 1, MANY,
     "Complete a partial structure, if the invariant allows it"},

    {"finitize", FINITIZE, command_finitize, "FILE...", 1, MANY,
     "Print the finitization in force, ready to edit"},

    {"sample", SAMPLE, command_sample, "FILE...", 1, MANY,
     "Search the paths for the costliest one"},

    {"complexity", COMPLEXITY, command_complexity, "FILE...", 1, MANY,
     "Find the worst cost at each size, and fit a curve"},

    {"summarize", SUMMARIZE, command_summarize, "FILE... --entry FN", 1, MANY,
     "Give a function's state before and after each statement"},

    {"study", STUDY, command_study, "CLASS METHOD SCOPE STRATEGY...", 0, MANY,
     "Run bundled case studies, and append a row for each to a CSV file"},

    {"sweep", SWEEP, command_sweep, "[CLASS...]", 0, MANY,
     "Run the case studies at growing scopes, until each times out"},

    {"run", RUN, command_run, "FILE.jpf", 1, 1, "Do the run that a configuration file describes"},

    {"report", REPORT, command_report, "CSV...", 1, MANY,
     "Make tables and plots from result files"},

    {"dump", DUMP, command_dump, "FILE...", 1, MANY,
     "Print the register code that the engine runs"},

    {"help", HELP, command_help, "[COMMAND | man | bash]", 0, 1,
     "Describe a command, or print the manual page or bash completion"},
};

const size_t command_count = COUNT_OF(command_table);

const Command *command_find(const char *name, Error *error) {
    const char *names[COUNT_OF(command_table)];
    for (size_t i = 0; i < command_count; i++) {
        names[i] = command_table[i].name;
        if (strcmp(names[i], name) == 0)
            return &command_table[i];
    }
    if (strpbrk(name, "./-"))
        error_set(error, "a command must come before '%s', as in 'lazyheap check FILE --scope 3'",
                  name);
    else
        error_set(error, "unknown command '%s'; did you mean '%s'?", name,
                  nearest_name(name, names, command_count));
    return NULL;
}
