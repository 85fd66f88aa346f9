/* The page, the JUnit file and the SARIF file of a check. None outlives the result that it shows.
 */
#pragma once

#include "cli/cli.h"

/* Writes those that the options ask for. */
void result_files_write(const Options *options, json_t *document, Error *error);

/* Runs a command that is to call result_files_write. If it does not, or is killed first, the files
 * say so in place of an earlier run's result. */
Status with_result_files(CommandFunction *command, const Options *options, Error *error);
