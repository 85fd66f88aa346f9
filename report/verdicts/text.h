/* A check's document as text for a terminal, and the phrases that other forms share with it. */
#pragma once

#include "report/formats/json.h"

#include <stdio.h>

void print_check(FILE *stream, const json_t *document);

/* One of the document's failures: message, calls, input, final heap and reproducer. */
void print_failure(FILE *stream, const json_t *failure);

/* Each of holder[key] as "file:line: label: message". */
void print_remarks(FILE *stream, const json_t *holder, const char *key, const char *label);

/* Each of these returns text to be freed. */

/* "file:line:column", or "" if the object has no place. */
char *place_of(const json_t *object);

/* "holds up to scope 5" and the like. */
char *entry_verdict_text(const json_t *entry);

/* "Smallest input (2 pool objects)" and the like. */
char *failure_input_title(const json_t *failure);

/* The ignored kinds, and whether allocations may fail. */
char *settings_text(const json_t *document);

/* The paths, the time and the queries. */
char *effort_text(const json_t *document);

/* Its input or, if it is a sequence, its calls. */
void print_failure_input(FILE *stream, const json_t *failure, int indent);
