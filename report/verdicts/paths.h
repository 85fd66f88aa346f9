/* Each path as text: its conditions, the values that its inputs can take, and one witness. */
#pragma once

#include "lazyinit/explorer.h"

#include <stdio.h>

typedef struct {
    const Program *program;
    FILE *stream;
    uint64_t count;
} PathPrinter;

/* The path that has just ended. */
void print_path(PathPrinter *printer, Explorer *explorer);
