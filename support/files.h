#pragma once

#include "support/error.h"

#include <stddef.h>

enum { MAX_TEXT_FILE_SIZE = 256 << 20 };

/* A whole text file, with no byte-order mark and with LF line ends.
 * NULL on error. */
char *file_read_text(const char *path, Error *error);

/* Writes a whole file or nothing: a reader never sees a torn one. */
bool file_write(const char *path, const char *bytes, size_t size, Error *error);

/* Like mkdir -p. */
bool directory_make(const char *path, Error *error);
