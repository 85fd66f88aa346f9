/* The calls of a sequence, as statements of a reproducer. */
#pragma once

#include "lazyinit/example.h"

#include <stdio.h>

/* How the code before the calls has named things. The texts outlive the writing. */
typedef struct {
    const char *(*function)(void *context, const Function *function);
    const char *(*global)(void *context, const Global *global);
    /* A number, a constant pointer, or a pointer into one of the example's objects. */
    const char *(*argument)(void *context, const Field *parameter, uint64_t bits);
    void *context;
    bool has_types; /* The program's types are in sight. */
} CallNames;

/* The example less the objects that the calls declare themselves: a home that can be a plain
 * variable, and constant strings. It shares the rest with the example, and `arena`. */
Example without_inline_objects(const Example *sequence, Arena *arena);

void calls_put(FILE *c, const Program *program, const Example *sequence, const CallNames *names);
