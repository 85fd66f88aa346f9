/* A CSV file as programs and spreadsheets save it: commas, semicolons, tabs or bars between the
 * cells, and numbers in any common spelling. */
#pragma once

#include "support/error.h"
#include "support/stack.h"

enum { MAX_SHEET_COLUMNS = 1000 };

typedef struct {
    size_t line;  /* Where it ends. */
    char **cells; /* With no spaces around them. Empty ones at the end are left out. */
    size_t count;
} SheetRow;

/* Gets each row that is not empty. It may keep no pointer into it, and returns false to stop. */
typedef bool SheetVisitor(void *context, const SheetRow *row);

char sheet_separator(const char *text);

/* `path` is for messages. Returns false on an error, or if the visitor did. */
bool sheet_walk(const char *path, const char *text, char separator, SheetVisitor *visit,
                void *context, Error *error);

/* Reads a number that is not negative. `mark` is the decimal mark, '.' or ','; the other one,
 * spaces and apostrophes may group thousands. */
bool sheet_number(const char *cell, char mark, long double *value);
