#include "analyses/check/input_split.h"

#include "analyses/check/walk.h"
#include "support/tuning.h"

static void note_unread_links(void *is_unread, Explorer *explorer) {
    explorer_note_unread_links(explorer, is_unread);
}

/* On small inputs. NULL if they have many paths, or something to report. */
static bool *find_unread_links(const CheckOptions *options, const InputSpace *space,
                               const CheckResult *result) {
    bool *is_unread = NULL;
    Findings findings = {0};
    Explorer *explorer = explorer_new(result->program, space, result->terms, &options->settings,
                                      (uint32_t)tuning.shard_trial_objects, NULL, &findings);
    bool is_whole =
        walk_paths(&(Walk){.explorer = explorer,
                           .results = &(Results){.findings = &findings},
                           .observer = &(CheckOptions){.max_runs = tuning.shard_trial_runs,
                                                       .on_path_end = note_unread_links,
                                                       .context = (void *)&is_unread}});
    explorer_free(explorer);
    if (!is_whole || findings.failures.count || findings.gaps.count) {
        free(is_unread);
        is_unread = NULL;
    }
    findings_free(&findings);
    return is_unread;
}

bool split_by_input(Explorer *explorer, const CheckOptions *options, const InputSpace *space,
                    const CheckResult *result, uint64_t *seal) {
    Shard shard = options->shard;
    /* Only a division of the paths keeps them, or several failures, in order. */
    if (shard.count < 2 || options->keep_going || needs_order(options) ||
        !explorer_can_keep_to_part(explorer))
        return false;
    bool *is_unread = find_unread_links(options, space, result);
    uint64_t hash =
        is_unread ? explorer_keep_to_part(explorer, is_unread, shard.index - 1, shard.count) : 0;
    free(is_unread);
    *seal += shard.index == 1 ? -(hash * (shard.count - 1)) : hash;
    return hash;
}
