/* Where each path reads the whole structure, shards that divide the paths would each list all valid
 * inputs. Then they divide the inputs instead. */
#pragma once

#include "analyses/check/check.h"
#include "lazyinit/explorer.h"

/* Keeps a new explorer to the shard's inputs, and adds to EntryResult's shard_seal. Returns false,
 * in every shard alike, if the paths are better divided. */
bool split_by_input(Explorer *explorer, const CheckOptions *options, const InputSpace *space,
                    const CheckResult *result, uint64_t *seal);
