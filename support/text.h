/* Building text, and keeping users' text harmless in the formats that we write. */
#pragma once

#include <stdio.h>

/* A stream that collects what is written to it. It must not be moved while open. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} TextBuffer;

FILE *text_open(TextBuffer *buffer);

/* Returns the text, to be freed. Its size stays in the buffer. */
char *text_close(TextBuffer *buffer);

/* A copy in which each byte that is not valid UTF-8 has become U+FFFD, as JSON and XML require. */
char *text_as_utf8(const char *text);

/* Writes text as the content, or as a quoted attribute's value, of an HTML or XML element. */
void text_put_markup(FILE *stream, const char *text);
