/* What a command's file needs. */
#pragma once

#include "cli/options.h"
#include "support/watchdog.h"

#include <jansson.h>

typedef enum { STATUS_OK, STATUS_FAILS, STATUS_ERROR, STATUS_INCOMPLETE } Status;

/* If a command sets the error, main prints it (as the JSON object too, if none was printed) and
 * takes the status from it. Main also checks that standard output could be written. */
typedef Status CommandFunction(const Options *options, Error *error);

CommandFunction command_check;
CommandFunction command_explore;
CommandFunction command_generate;
CommandFunction command_solve;
CommandFunction command_finitize;
CommandFunction command_sample;
CommandFunction command_complexity;
CommandFunction command_summarize;
CommandFunction command_study;
CommandFunction command_sweep;
CommandFunction command_run;
CommandFunction command_report;
CommandFunction command_merge, command_dump;

/* A compiled program and its rules. It points into the options, and must not be moved. */
typedef struct {
    Sources sources;
    Program *program;
    Finitization *finitization;
} Loaded;

Sources sources_of(const Options *options);

/* What --jobs says, or else every core that this process may use. */
Parallelism parallelism_of(const Options *options);

/* Call unload either way. The first compiles only, and leaves the finitization NULL. */
bool load_program(const Options *options, Loaded *loaded, Error *error);
bool load(const Options *options, Loaded *loaded, Error *error);
void unload(Loaded *loaded);

/* The check command, from where its program is loaded. */
Status check_loaded(const Options *options, const Loaded *loaded, Error *error);

/* Prints a check's result as text or JSON, and writes the files that the options ask for. */
Status report_result(const Options *options, const Loaded *loaded, const CheckResult *result,
                     Error *error);

/* The same from its document (report/verdicts/document.h), which stays the caller's. */
Status report_document(const Options *options, json_t *document, Error *error);

/* If the program marks steps, says of each failure in the document whether calls build its input.
 * The watchdog must be lifted, and is so again afterwards. */
void add_reachability(json_t *document, const Options *options, const Loaded *loaded,
                      const CheckResult *result, double seconds_left);

/* Prints the one object of --json, and releases it. */
void print_json(json_t *object);

/* Prints the error for people, and for --json unless an object is out already. */
Status print_error(const Error *error, bool as_json);

/* What --json prints for a command that ends with no result. */
json_t *error_json(const char *message, bool is_incomplete);

/* The path of a bundled file or folder, given as in the checkout: "casestudies". Free it. */
char *data_path(const char *name);
