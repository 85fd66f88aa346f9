#include "analyses/check/input_split.h"

#include "analyses/check/small_trial.h"

bool split_by_input(Explorer *explorer, const CheckOptions *options, const InputSpace *space,
                    const CheckResult *result, uint64_t *seal) {
    Shard shard = options->shard;
    /* Only a division of the paths keeps them, or several failures, in order. */
    if (shard.count < 2 || options->keep_going || needs_order(options) ||
        !explorer_can_keep_to_part(explorer))
        return false;
    bool *is_unread = trial_unread_links(options, space, result, explorer);
    uint64_t hash =
        is_unread ? explorer_keep_to_part(explorer, is_unread, shard.index - 1, shard.count) : 0;
    free(is_unread);
    *seal += shard.index == 1 ? -(hash * (shard.count - 1)) : hash;
    return hash;
}
