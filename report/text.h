/* A check's document as text for a terminal. */
#pragma once

#include "report/json.h"

#include <stdio.h>

void print_check(FILE *stream, const json_t *document);

/* One of the document's failures: message, calls, input, final heap and reproducer. */
void print_failure(FILE *stream, const json_t *failure);

/* Each of holder[key] as "file:line: label: message". */
void print_remarks(FILE *stream, const json_t *holder, const char *key, const char *label);

/* "holds up to scope 5" and the like, for one of the document's entries. Free it. */
char *entry_verdict_text(const json_t *entry);

/* "file:line:column", or "" if the object has no place. Free it. */
char *place_of(const json_t *object);
