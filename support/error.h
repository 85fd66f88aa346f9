/* What is wrong with a command or an input file. A zeroed Error is no error. */
#pragma once

#include <stdbool.h>

typedef struct {
    char *message;      /* Ready to print, with no final newline. */
    bool is_incomplete; /* A limit was hit (status 3); otherwise the input is wrong (status 2). */
} Error;

/* Keeps the first message. Returns false, so that a caller can return its result. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

void error_free(Error *error);
