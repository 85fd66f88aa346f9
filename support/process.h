/* Runs other programs, from an argument vector and never through a shell. */
#pragma once

#include "support/error.h"

#include <stddef.h>

typedef struct {
    int status;   /* The exit status, or 128 plus the signal. */
    char *output; /* Standard output, with a NUL after it. */
    size_t output_size;
    char *errors; /* Standard error. */
} ProcessResult;

/* Finds argv[0] on PATH, feeds it `input` (or nothing) and waits. Returns false if it could not
 * start, or if stop_reason was set, which kills it. */
bool process_run(const char *const argv[], const char *input, ProcessResult *result, Error *error);

void process_result_free(ProcessResult *result);
