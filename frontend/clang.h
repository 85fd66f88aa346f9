/* Runs clang so that it hides no branch and no fault. */
#pragma once

#include "frontend/frontend.h"
#include "support/process.h"

/* Where our headers and the library model seem to be. No such folder exists. */
#define HARNESS_DIRECTORY "/lazyheap-harness"

/* Compiles the file, followed by `appendix` unless that is NULL. The bitcode is the result's
 * output. Returns false only if clang did not run. */
bool clang_compile(const Sources *sources, const char *file, const char *appendix,
                   ProcessResult *result, Error *error);

/* Like clang_compile. It starts from what earlier files needed of CBMC's dialect, and adds to that.
 */
bool clang_compile_in_dialect(const Sources *sources, const char *file, Dialect *dialect,
                              ProcessResult *result, Error *error);

/* The output is the JSON syntax tree of each declaration whose name contains `name`. */
bool clang_dump_syntax(const Sources *sources, const char *file, const char *name,
                       ProcessResult *result, Error *error);

/* The errors are the file's tokens after preprocessing, each with its places. */
bool clang_dump_tokens(const Sources *sources, const char *file, const Dialect *dialect,
                       ProcessResult *result, Error *error);
