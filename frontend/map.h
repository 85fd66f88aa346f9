/* A table keyed by addresses or by texts. A zeroed map is empty, and values never move. */
#pragma once

#include <stddef.h>

typedef union {
    size_t number;
    void *pointer;
} MapValue;

typedef struct {
    struct MapEntry *entries;
} Map;

/* NULL if the key is absent. */
MapValue *map_find(const Map *map, const void *address);
MapValue *map_find_text(const Map *map, const char *text);

/* These add a zeroed value if the key is absent. */
MapValue *map_at(Map *map, const void *address);
MapValue *map_at_text(Map *map, const char *text);
MapValue *map_at_bytes(Map *map, const void *key, size_t size);

void map_free(Map *map);
