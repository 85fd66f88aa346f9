/* The command that builds a reproducer or a suite as ./a.out. */
#pragma once

#include "report/reproducers/blind_spots.h"
#include "report/reproducers/native.h"

/* For DIRECTORY's file at `path`. A null word ends each run of the compiler;
 * the last one links. */
Flags build_command(const Subject *subject, const NativeNeeds *needs, NativeView view,
                    const char *directory, const char *path);

/* The same as a shell would read it, fit for a comment. Free it. */
char *build_command_text(const Flags *command);
