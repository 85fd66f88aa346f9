/* C source to the program form, through clang and LLVM. */
#pragma once

#include "machine/program/program.h"
#include "support/error.h"

#include <stdio.h>

typedef struct {
    const char *const *files;
    size_t file_count;
    const char *const *flags; /* For the compiler: -I, -D and whatever followed "--". */
    size_t flag_count;
    const char *build_directory; /* Where compile_commands.json is, or NULL. */
    const char *built_with;      /* Only its commands that contain this text count, or NULL. */
    /* For each file, text that is compiled in its place with no preprocessing; or NULL. */
    const char *const *preprocessed;
    FaultSet judged; /* Failures even where another tool's conventions make them none. */
    bool is_cstar;
    bool keeps_jumps; /* Each leaves a check that always passes, so `break` has code of its own. */
} Sources;

/* NULL on error. A construct that cannot be lowered is no error: it becomes DO_UNSUPPORTED. */
Program *frontend_compile(const Sources *sources, Error *error);

/* Evaluates C integer constant expressions as if they stood at the end of a source file, trying the
 * files in order. is_valid[i] says whether expression i is one. This runs the compiler again. */
bool frontend_evaluate(const Sources *sources, const char *const expressions[], size_t count,
                       int64_t values[], bool is_valid[], Error *error);

/* The text of lazyheap.h, to be written beside a reproducer. */
const char *frontend_header_text(void);
/* Likewise the header that every C* file is compiled with. */
const char *frontend_cstar_header_text(void);

/* Likewise <klee/klee.h>, and the header that declares CBMC's built-in names. */
const char *frontend_klee_header_text(void);
const char *frontend_cprover_header_text(void);

/* Prints the program form, for people who debug the engine. */
void frontend_dump(const Program *program, FILE *out);
