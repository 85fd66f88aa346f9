/* LISSA's .jpf files: Java properties, as java.util.Properties.load reads them, and with
 * comments after a value too. */
#pragma once

#include "support/arena.h"
#include "support/error.h"

typedef enum {
    KEY_TARGET,
    KEY_METHOD,
    KEY_SCOPE,
    KEY_STRATEGY,
    KEY_FINITIZATION,
    KEY_INVARIANT,
    KEY_COUNT
} ConfigurationKey;

typedef struct {
    const char *text; /* NULL if the key is absent. */
    int line;
} ConfigurationValue;

typedef struct {
    Arena arena;
    ConfigurationValue values[KEY_COUNT];
} Configuration;

/* `path` is for messages. Free the configuration's arena either way. */
bool configuration_parse(const char *path, const char *text, Configuration *configuration,
                         Error *error);
