#include "analyses/check/small_trial.h"

#include "analyses/check/walk.h"
#include "support/tuning.h"

static Explorer *trial_new(const CheckOptions *options, const InputSpace *space,
                           const CheckResult *result, Findings *findings) {
    return explorer_new(result->program, space, result->terms, &options->settings,
                        (uint32_t)tuning.shard_trial_objects, NULL, findings);
}

/* Returns whether it came to the end. */
static bool walk_trial(Explorer *trial, Findings *findings, CheckOptions observer) {
    observer.max_runs = tuning.shard_trial_runs;
    return walk_paths(&(Walk){
        .explorer = trial, .results = &(Results){.findings = findings}, .observer = &observer});
}

bool trial_skips_calls(const CheckOptions *options, const InputSpace *space,
                       const CheckResult *result, Findings *findings) {
    Explorer *trial = trial_new(options, space, result, findings);
    if (explorer_skips_calls(trial))
        walk_trial(trial, findings, (CheckOptions){0});
    bool skips = explorer_skips_calls(trial) && !explorer_has_given_up(trial);
    explorer_free(trial);
    return skips;
}

static void note_unread_links(void *is_unread, Explorer *trial) {
    explorer_note_unread_links(trial, is_unread);
}

bool *trial_unread_links(const CheckOptions *options, const InputSpace *space,
                         const CheckResult *result, Explorer *real) {
    bool *is_unread = NULL;
    Findings findings = {0};
    Explorer *trial = trial_new(options, space, result, &findings);
    explorer_borrow_survey(trial, real);
    bool is_whole =
        walk_trial(trial, &findings,
                   (CheckOptions){.on_path_end = note_unread_links, .context = (void *)&is_unread});
    explorer_free(trial);
    if (!is_whole || findings.failures.count || findings.gaps.count) {
        free(is_unread);
        is_unread = NULL;
    }
    findings_free(&findings);
    return is_unread;
}
