/* A check's document as text for a terminal, and the phrases that other forms share with it. */
#pragma once

#include "report/verdicts/places.h"

#include <stdio.h>

/* The last line is the verdict. */
void print_check(FILE *stream, const json_t *document, bool shows_queries);

/* One of the document's failures: message, calls, input, final heap and reproducer. */
void print_failure(FILE *stream, const json_t *failure);

/* Each of holder[key] as "file:line: label: message". */
void print_remarks(FILE *stream, const json_t *holder, const char *key, const char *label);

/* Each of these returns text to be freed. */

/* "holds up to scope 5" and the like. */
char *entry_verdict_text(const json_t *entry);

/* "Smallest input (2 pool objects)" and the like. */
char *failure_input_title(const json_t *failure);

/* The ignored kinds, and whether allocations may fail. */
char *settings_text(const json_t *document);

/* The paths and the time. */
char *effort_text(const json_t *document);

/* Its input or, if it is a sequence, its calls. */
void print_failure_input(FILE *stream, const json_t *failure, int indent);
