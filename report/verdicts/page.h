/* A check's document as one HTML page. */
#pragma once

#include "report/formats/json.h"
#include "support/error.h"

#include <stdio.h>

/* DIRECTORY/report.html. Free it. */
char *page_path(const char *directory);

/* Writes the page and the pictures of each failure, and adds their paths to the
 * document. */
bool page_write(json_t *document, const char *directory, Error *error);

/* Writes one of the document's failures as a section, and its pictures beside its reproducer. */
bool page_put_failure(FILE *page, json_t *failure, Error *error);
