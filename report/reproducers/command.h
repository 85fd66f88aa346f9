/* The command that builds a reproducer or a suite as ./a.out. */
#pragma once

#include "report/reproducers/native.h"

extern const char sanitizer_option[];

/* For DIRECTORY's file at `path`, with one more option. A null word ends each run of the compiler;
 * the last one links. */
Flags build_command(const Subject *subject, const NativeNeeds *needs, const char *option,
                    const char *directory, const char *path);

/* The same as a shell would read it, fit for a comment. Free it. */
char *build_command_text(const Flags *command);
