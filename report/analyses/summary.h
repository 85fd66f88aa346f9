/* A function's summary as JSON and as annotated source. docs/summaries.md describes both. */
#pragma once

#include "analyses/summary/summary.h"
#include "report/formats/json.h"

#include <stdio.h>

json_t *summary_json(const Summary *summary);

/* Fails if the function's file cannot be read. */
bool summary_print(FILE *stream, const Summary *summary, Error *error);

/* Writes DIRECTORY/FUNCTION-summary.json and .txt. */
bool summary_save(const Summary *summary, const char *directory, Error *error);

/* "x + 1", or "{(17 | x == 42), (x * x | x != 42)}". Free it. */
char *summary_value_text(const SummaryValue *value);
