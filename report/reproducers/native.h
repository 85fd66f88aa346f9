/* The part of a reproducer or a test suite that brings in the checked sources. */
#pragma once

#include "frontend/flags.h"
#include "report/reproducers/reproducer.h"

#include <stdio.h>

typedef struct {
    bool finds_leaks, finds_bad_access;
    bool plans_allocations; /* The checked code's allocations go through lazyheap_replay.h. */
    /* If the sources cannot share a translation unit: the entry's, which alone is included. The
     * others go on the command line. */
    const char *only_source;
} NativeNeeds;

/* What the sources need by themselves. With several, this runs the compiler. */
NativeNeeds native_needs(const Subject *subject, const Function *entry);

/* Returns false if a source's path cannot be written in an #include. */
bool native_put_sources(FILE *c, const Subject *subject, NativeNeeds needs, Error *error);

/* What a function or a global is called after those lines. Free it. */
char *native_function_name(const Subject *subject, NativeNeeds needs, const Function *function);
char *native_global_name(const Subject *subject, NativeNeeds needs, const Global *global);

/* The compiler's arguments for DIRECTORY's file at `path`, without "cc" and the sanitizers. */
Flags native_arguments(const Subject *subject, NativeNeeds needs, const char *directory,
                       const char *path);

/* The same as a shell would read them, fit for a comment. Free it. */
char *native_arguments_text(const Subject *subject, NativeNeeds needs, const char *directory,
                            const char *path);

/* Makes the folder, with the headers that those lines need. */
bool native_write_headers(const Subject *subject, const char *directory, Error *error);
