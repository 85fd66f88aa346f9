/* A table of text, and its forms in Markdown, LaTeX and HTML. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *group; /* A heading that it shares with its neighbours, or "". */
    const char *name;
    bool is_text; /* Aligned left. */
} TableColumn;

typedef struct {
    Arena arena;
    const char *title, *caption;
    STACK(TableColumn) columns;
    STACK(const char *) cells; /* Row by row. */
} Table;

/* Appends a cell. */
void table_add(Table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));

size_t table_row_count(const Table *table);
const char *table_cell(const Table *table, size_t row, size_t column);

/* The column's group and name in one, to be freed. */
char *table_heading(const Table *table, size_t column);

void table_put_markdown(FILE *stream, const Table *table);
void table_put_latex(FILE *stream, const Table *table);
void table_put_html(FILE *stream, const Table *table);

void table_free(Table *table);
