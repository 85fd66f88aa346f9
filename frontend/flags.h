/* Which of the user's compiler flags a file is compiled with. */
#pragma once

#include "frontend/frontend.h"

typedef struct {
    Arena arena;
    STACK(const char *) words;
    const char *lender; /* The built file whose flags these are, if the build lacks this one. */
} Flags;

/* flags.c */

/* Appends the file's flags from compile_commands.json and then from the command line, less those
 * that would hide a fault or change what the compiler writes. */
bool flags_add_users(Flags *flags, const Sources *sources, const char *file, Error *error);

void flags_add(Flags *flags, const char *const words[], size_t count);
/* The same, with each -include hidden from clang's driver, which would take a precompiled header
 * beside it though gcc may have made it. */
void flags_add_past_driver(Flags *flags, const char *const words[], size_t count);
bool flags_contain(const Flags *flags, const char *word);
/* Appends the words of a command, split as a shell would, but with nothing expanded. */
void flags_split(Flags *flags, const char *command);
/* Whether the last flag that says anything about signed overflow makes it wrap. */
bool flags_make_overflow_wrap(const Flags *flags);
void flags_free(Flags *flags);

/* flag_rules.c */

/* Where a build's command runs, and what to call it in an error. */
typedef struct {
    const char *directory, *name;
} BuildPlace;

/* Appends those of `given` that shape the program. With a `build`, they are a whole command. */
bool flags_select(Flags *flags, const Flags *given, const BuildPlace *build, Error *error);

/* build_commands.c */

bool flags_add_builds(Flags *flags, const Sources *sources, const char *file, Error *error);
