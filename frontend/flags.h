/* Which of the user's compiler flags a file is compiled with. */
#pragma once

#include "frontend/frontend.h"

typedef struct {
    Arena arena;
    STACK(const char *) words;
} Flags;

/* Appends the file's flags from compile_commands.json and then from the command line, less those
 * that would hide a fault or change what the compiler writes. */
bool flags_add_users(Flags *flags, const Sources *sources, const char *file, Error *error);

void flags_add(Flags *flags, const char *const words[], size_t count);
bool flags_contain(const Flags *flags, const char *word);
void flags_free(Flags *flags);
