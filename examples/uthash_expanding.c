/* uthash.h tuned so that a table of three items expands: the identity as the hash function, two
 * buckets, and two items to a bucket. */
#define HASH_FUNCTION(key, length, hash) ((hash) = *(const unsigned *)(key))
#include <uthash.h>

#undef HASH_INITIAL_NUM_BUCKETS
#undef HASH_INITIAL_NUM_BUCKETS_LOG2
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_INITIAL_NUM_BUCKETS 2U
#define HASH_INITIAL_NUM_BUCKETS_LOG2 1U
#define HASH_BKT_CAPACITY_THRESH 2U

#include "uthash_checks.h"
