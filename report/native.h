/* The part of a reproducer or a test suite that brings in the checked sources. */
#pragma once

#include "report/reproducer.h"

#include <stdio.h>

typedef struct {
    bool finds_leaks;
    bool plans_allocations; /* The checked code's allocations go through lazyheap_replay.h. */
} NativeNeeds;

/* Returns false if a source's path cannot be written in an #include. */
bool native_put_sources(FILE *c, const Subject *subject, NativeNeeds needs, Error *error);

/* What a function or a global is called after those lines. Free it. */
char *native_function_name(const Subject *subject, const Function *function);
char *native_global_name(const Subject *subject, const Global *global);

/* "cc OPTIONS -I DIRECTORY PATH" and the user's flags, fit for a comment. Free it. */
char *native_command(const Subject *subject, const char *options, const char *directory,
                     const char *path);

/* Makes the folder, with the headers that those lines need. */
bool native_write_headers(const Subject *subject, const char *directory, Error *error);
