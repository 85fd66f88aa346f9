#pragma once

#include "support/arena.h"

typedef STACK(const char *) NameList;

/* The name that `wrong` is most likely a misspelling of, or NULL if there are no names. */
const char *nearest_name(const char *wrong, const char *const names[], size_t count);

/* "; did you mean `name`?" for the nearest of `names`, or "". Frees the list. */
const char *suggestion(const char *wrong, NameList *names, Arena *arena);
