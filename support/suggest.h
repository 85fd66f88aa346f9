#pragma once

#include <stddef.h>

/* The name that `wrong` is most likely a misspelling of, or NULL if there are no names. */
const char *nearest_name(const char *wrong, const char *const names[], size_t count);
