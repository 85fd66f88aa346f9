#include "cli/studies/trial.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *first_remark(const CheckResult *result) {
    FOR_EACH (entry, result->entries) {
        if (entry->failures.count)
            return entry->failures.items[0].message;
        if (entry->gaps.count)
            return entry->gaps.items[0].message;
    }
    return "";
}

static _Noreturn void run_child(int pipe, const StudyRunner *runner, const Study *study,
                                const Options *options) {
    watchdog_set_last_words(NULL);
    watchdog_start(options->max_memory);
    CheckResult result = {0};
    Error error = {0};
    TrialOutcome outcome = {.end = TRIAL_INCOMPLETE};
    if (runner_check(runner, study, &options->settings, &result, &error) &&
        result.verdict != VERDICT_INCOMPLETE)
        outcome.end = result.verdict == VERDICT_HOLDS ? TRIAL_FINISHED : TRIAL_FAILED;
    outcome.seconds = result.seconds;
    outcome.counters = result.counters;
    snprintf(outcome.cause, sizeof outcome.cause, "%s",
             error.message ? error.message : first_remark(&result));
    _exit(write(pipe, &outcome, sizeof outcome) != sizeof outcome);
}

bool trial_start(Child *child, const StudyRunner *runner, const Study *study,
                 const Options *options, Error *error) {
    if (!child_fork(child)) {
        error->is_incomplete = true;
        return error_set(error, "cannot start a process: %s", strerror(errno));
    }
    if (!child->id)
        run_child(child->pipe, runner, study, options);
    return true;
}

TrialOutcome trial_finish(Child *child) {
    TrialOutcome outcome;
    bool is_done = children_await(child, 1, 0) == 0;
    ssize_t size = is_done ? read(child->pipe, &outcome, sizeof outcome) : 0;
    int status = child_end(child);
    if (size == sizeof outcome)
        return outcome;
    outcome = (TrialOutcome){.end = is_done ? TRIAL_INCOMPLETE : TRIAL_TIMED_OUT};
    snprintf(outcome.cause, sizeof outcome.cause, "its process ended early: %s",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a limit was hit");
    return outcome;
}
