/* C programs that build an example's input and run the entry on it natively. They include the
 * checked sources by their absolute paths, and need two headers that are written beside them. */
#pragma once

#include "analyses/check/check.h"
#include "frontend/frontend.h"

/* What was checked, and how. */
typedef struct {
    const Program *program;
    const Sources *sources;
    const Settings *settings;
} Subject;

/* Writes DIRECTORY/STEM.c, making the folder if need be, and returns its path, to be freed. NULL on
 * error. `failure` is what the example leads to, or NULL if it ends well. */
char *reproducer_write(const Subject *subject, const Example *example, const Failure *failure,
                       const char *directory, const char *stem, Error *error);
