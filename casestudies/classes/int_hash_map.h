/* The hash table from int to int: struct hash_map and struct hash_entry. */
#pragma once

#define HASH(name) hash_##name
#define HASH_BUCKETS 16
#define HASH_VALUE int
#include "../containers/hash_map.h"
