/* The part of a reproducer or a test suite that brings in the checked sources. */
#pragma once

#include "frontend/flags.h"
#include "report/reproducers/reproducer.h"

#include <stdio.h>

/* A function or global of a source that is compiled apart. */
typedef struct {
    size_t source;
    const char *name;
} Import;

typedef struct {
    bool finds_leaks, finds_bad_access;
    bool plans_allocations; /* The checked code's allocations go through lazyheap_replay.h. */
    bool places_blocks;     /* And so do its calls of free. */
    /* If the sources cannot share a translation unit: the number of the entry's, from 1. */
    size_t own_source;
    STACK(Import) imports;
    STACK(char *) copies; /* By source, if not empty: the file to include in its place, or NULL. */
    char *header_folder;  /* Where copies of headers are, or NULL. */
    STACK(const Variable *) filled; /* Those that the copies give values to. */
} NativeNeeds;

/* What the sources need by themselves. With several, this runs the compiler. */
NativeNeeds native_needs(const Subject *subject, const Function *entry);
void native_needs_free(NativeNeeds *needs);

/* Writes the sources, and then `rest`. Returns false if a path cannot be written in an #include. */
bool native_put_program(FILE *c, const Subject *subject, const NativeNeeds *needs, const char *rest,
                        Error *error);

/* What a function or a global is called after those lines. Free it. */
char *native_function_name(const Subject *subject, NativeNeeds *needs, const Function *function);
char *native_global_name(const Subject *subject, NativeNeeds *needs, const Global *global);

/* The number, from 1, of the source that the place is in, or 0. */
size_t source_at(const Sources *sources, Location location);

/* Whether the program uses this function without defining it. */
bool is_from_library(const Program *program, const char *name);

/* Whether it is `inline`, so that without optimization a call of it would not link. */
bool needs_definition(const Function *function);

/* Makes the folder, with the headers that those lines need. */
bool native_write_headers(const Subject *subject, const char *directory, Error *error);
