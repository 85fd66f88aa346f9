/* The text of a .fin file, and errors that point into it. */
#pragma once

#include "support/arena.h"
#include "support/error.h"
#include "support/suggest.h"

#include <stdint.h>

enum { MAX_FIN_BYTES = 1 << 20, MAX_NESTING = 200 };

typedef struct {
    uint32_t start, end;
} Span;

typedef struct {
    const char *path, *text;
    Arena arena; /* Owns all that is read from the text. */
} Document;

/* Copies both. No-break spaces, which come with text pasted from a web page, become spaces. */
void document_open(Document *document, const char *path, const char *text);

/* A copy of the span on one line, without comments. */
const char *document_text(const Document *document, Span span, Arena *arena);

unsigned document_line(const Document *document, Span span);

/* Sets an error that shows the place, its line and a caret. Returns false. */
bool document_error(const Document *document, Span span, Error *error, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
