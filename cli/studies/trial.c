#include "cli/studies/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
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

bool trial_start(Trial *trial, const StudyRunner *runner, const Study *study,
                 const Options *options, Error *error) {
    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    fflush(stdout);
    pid_t child = pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0 ? fork() : -1;
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
            _exit(1);
        run_child(ends[1], runner, study, options);
    }
    if (child < 0) {
        error->is_incomplete = true;
        error_set(error, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
    } else {
        *trial = (Trial){child, ends[0], clock_seconds() + options->timeout};
    }
    close(ends[1]);
    return child > 0;
}

TrialOutcome trial_finish(Trial *trial) {
    TrialOutcome outcome;
    ssize_t size = read(trial->pipe, &outcome, sizeof outcome);
    int status = 0;
    kill(trial->child, SIGKILL);
    waitpid(trial->child, &status, 0);
    close(trial->pipe);
    *trial = (Trial){0};
    if (size == sizeof outcome)
        return outcome;
    outcome = (TrialOutcome){.end = size < 0 ? TRIAL_TIMED_OUT : TRIAL_INCOMPLETE};
    snprintf(outcome.cause, sizeof outcome.cause, "its process ended early: %s",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a limit was hit");
    return outcome;
}
