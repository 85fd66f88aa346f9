/* The subtrees of paths that are one shard's. Shards cannot talk, so each works them out alone. */
#pragma once

#include "lazyinit/explorer.h"

typedef struct Portion Portion;

/* NULL for the whole run. The explorer must be at its root, and is there again once the portion is
 * freed. `seal` gets EntryResult's shard_seal. */
Portion *portion_new(Explorer *explorer, Shard shard, uint64_t *seal);
void portion_free(Portion *portion);

/* How many subtrees it has. They are numbered in depth-first order. */
size_t portion_size(const Portion *portion);

/* Puts the explorer at the start of a subtree. Returns false if stop_reason prevented it. */
bool portion_enter(Portion *portion, size_t subtree);

/* Appends which of its choices each fork on the way to a subtree takes. */
void portion_position(const Portion *portion, size_t subtree, ValueList *position);
