/* The subtrees of paths that are one shard's. Shards cannot talk, so each works them out alone. */
#pragma once

#include "lazyinit/explorer.h"
#include "parallel/parallelism.h"

typedef struct ShardPlan ShardPlan;

/* NULL for the whole run. The explorer must be at its root, and is there again once the plan is
 * freed. `seal` gets EntryResult's shard_seal. */
ShardPlan *shard_plan_new(Explorer *explorer, Shard shard, uint64_t *seal);
void shard_plan_free(ShardPlan *plan);

/* How many subtrees it has. They are numbered in depth-first order. */
size_t shard_plan_size(const ShardPlan *plan);

/* Puts the explorer at the start of a subtree. Returns false if stop_reason prevented it. */
bool shard_plan_enter(ShardPlan *plan, size_t subtree);

/* Appends which of its choices each fork on the way to a subtree takes. */
void shard_plan_position(const ShardPlan *plan, size_t subtree, ValueList *position);
