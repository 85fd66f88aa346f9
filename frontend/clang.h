/* Runs clang so that it hides no branch and no fault. */
#pragma once

#include "frontend/flags.h"
#include "support/process.h"

/* Where our headers and the library model seem to be. No such folder exists. */
#define HARNESS_DIRECTORY "/lazyheap-harness"

enum { HARNESS_HEADER_COUNT = 3 };

typedef struct {
    Flags flags; /* All that decides how the file parses. */
    int headers[HARNESS_HEADER_COUNT];
} Compiler;

/* Close it even if this fails. */
bool compiler_open(Compiler *compiler, const Sources *sources, const char *file, Error *error);
void compiler_close(Compiler *compiler);

/* Compiles the file, followed by `appendix` unless that is NULL. The bitcode is the result's
 * output. Returns false only if clang did not run. */
bool clang_compile(const Sources *sources, const char *file, const char *appendix,
                   ProcessResult *result, Error *error);

/* The result's output is the syntax tree, as JSON, of each declaration whose name contains `name`.
 */
bool clang_dump_syntax(const Sources *sources, const char *file, const char *name,
                       ProcessResult *result, Error *error);
