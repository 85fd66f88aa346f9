/* uthash.h with int keys, its own hash function and its own 32 buckets. */
#include <uthash.h>

#include "uthash_checks.h"
