/* A series is one method under one strategy, at growing scopes. Each job works on one series at a
 * time. All progress lives in the result files, which is how a sweep resumes. */
#include "cli/studies/records.h"
#include "cli/studies/trial.h"

#include <inttypes.h>

enum { PAPER_STRATEGIES = ((1U << STRATEGY_COUNT) - 1) & ~(1U << STRATEGY_PLI) };

typedef struct {
    size_t number; /* Of its series, from 1. 0 if it has none. */
    Study study;   /* At the scope that runs now. */
    SeriesRecord record;
    StudyRunner runner;
    Child *child; /* Of the run at that scope. */
    double deadline;
} Job;

typedef struct {
    const Options *options;
    STACK(Study) series; /* Each at its highest scope. */
    size_t started;
    uint64_t ends[TRIAL_INCOMPLETE + 1], resumed;
    Error *error;
} Sweep;

static void add_method(Sweep *sweep, const StudyClass *subject, const char *method) {
    const Options *options = sweep->options;
    unsigned strategies = options->sweep_strategies ? options->sweep_strategies : PAPER_STRATEGIES;
    int scope = options->scope < subject->max_scope ? options->scope : subject->max_scope;
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++)
        if (strategies >> strategy & 1)
            PUSH(sweep->series, (Study){subject, method, strategy, scope});
}

static bool add_class(Sweep *sweep, const StudyClass *subject) {
    if (sweep->options->method) {
        const char *method = study_find_method(subject, sweep->options->method, sweep->error);
        if (method)
            add_method(sweep, subject, method);
        return method;
    }
    for (const char *const *method = subject->methods; *method; method++)
        add_method(sweep, subject, *method);
    return true;
}

static void keep_own_shard(Sweep *sweep) {
    Shard shard = sweep->options->shard;
    if (shard.count == 0)
        return;
    size_t kept = 0;
    for (size_t i = shard.index - 1; i < sweep->series.count; i += shard.count)
        sweep->series.items[kept++] = sweep->series.items[i];
    sweep->series.count = kept;
}

static bool plan(Sweep *sweep) {
    const NameList *names = &sweep->options->files;
    if (sweep->options->method && names->count == 0)
        return error_set(sweep->error, "--method needs a class");
    unsigned chosen = names->count ? 0 : ~0U;
    FOR_EACH (name, *names) {
        const StudyClass *subject = study_find_class(*name, sweep->error);
        if (!subject)
            return false;
        chosen |= 1U << (subject - study_classes);
    }
    for (size_t i = 0; i < study_class_count; i++)
        if (chosen >> i & 1 && !(add_class(sweep, &study_classes[i]) &&
                                 records_prepare(&study_classes[i], sweep->error)))
            return false;
    keep_own_shard(sweep);
    return true;
}

/* Moves to the next scope that has no row. False if the series is over. */
static bool next_scope(Sweep *sweep, Job *job) {
    while ((size_t)++job->study.scope < job->record.count) {
        const ScopeRecord *record = &job->record.items[job->study.scope];
        if (!record->is_finished)
            return record->longest_timeout < sweep->options->timeout;
        sweep->resumed++;
    }
    return false;
}

/* Leaves the job idle if nothing remains. */
static bool start_next(Sweep *sweep, Job *job) {
    while (!job->number || !next_scope(sweep, job)) {
        job->number = 0;
        if (sweep->started == sweep->series.count)
            return true;
        job->study = sweep->series.items[sweep->started];
        job->number = ++sweep->started;
        if (!records_read(&job->study, &job->record, sweep->error))
            return false;
        job->study.scope = 0;
    }
    if (!runner_load(&job->runner, job->study.subject, sweep->error))
        return false;
    job->deadline = clock_seconds() + sweep->options->timeout;
    return trial_start(job->child, &job->runner, &job->study, sweep->options, sweep->error);
}

static void print_progress(const Sweep *sweep, const Job *job, const TrialOutcome *outcome) {
    const Study *study = &job->study;
    fprintf(stderr, "[%zu/%zu] %s %s %d %s: ", job->number, sweep->series.count,
            study->subject->name, study->method, study->scope, strategy_names[study->strategy]);
    if (outcome->end == TRIAL_FINISHED)
        fprintf(stderr, "%" PRIu64 " paths in %.3f s\n", outcome->counters.paths, outcome->seconds);
    else if (outcome->end == TRIAL_TIMED_OUT)
        fprintf(stderr, "timed out after %g s\n", sweep->options->timeout);
    else
        fprintf(stderr, "%s: %s\n", outcome->end == TRIAL_FAILED ? "fails" : "incomplete",
                outcome->cause);
}

static bool conclude(Sweep *sweep, Job *job) {
    TrialOutcome outcome = trial_finish(job->child);
    if (outcome.end != TRIAL_FINISHED && stop_reason)
        return true;
    print_progress(sweep, job, &outcome);
    sweep->ends[outcome.end]++;
    if (outcome.end == TRIAL_FINISHED)
        return records_add_result(&job->study, outcome.seconds, &outcome.counters, sweep->error);
    job->number = 0;
    return outcome.end != TRIAL_TIMED_OUT ||
           records_add_timeout(&job->study, sweep->options->timeout, sweep->error);
}

/* Starts the idle jobs, children a moment and concludes those that are over. False at the end. */
static bool advance(Sweep *sweep, Job jobs[], const Child children[], size_t count) {
    bool is_busy = false;
    for (size_t i = 0; i < count; i++) {
        if (stop_reason || (!children[i].id && !start_next(sweep, &jobs[i])))
            return false;
        is_busy |= children[i].id != 0;
    }
    size_t done = is_busy ? children_await(children, count, 10) : count;
    for (size_t i = 0; i < count; i++)
        if (children[i].id && (i == done || clock_seconds() >= jobs[i].deadline) &&
            !conclude(sweep, &jobs[i]))
            return false;
    return is_busy;
}

static void run_jobs(Sweep *sweep) {
    size_t count = (size_t)sweep->options->jobs;
    Job *jobs = xcalloc(count, sizeof *jobs);
    Child *children = xcalloc(count, sizeof *children);
    for (size_t i = 0; i < count; i++)
        jobs[i].child = &children[i];
    while (advance(sweep, jobs, children, count))
        continue;
    for (Job *job = jobs; job < jobs + count; job++) {
        if (job->child->id)
            child_end(job->child);
        runner_free(&job->runner);
        STACK_FREE(job->record);
    }
    free(children);
    free(jobs);
}

static void print_totals(const Sweep *sweep) {
    const uint64_t *ends = sweep->ends;
    if (sweep->options->json) {
        print_json(json_pack(
            "{sI sI sI sI sI}", "finished", (json_int_t)ends[TRIAL_FINISHED], "already_recorded",
            (json_int_t)sweep->resumed, "timed_out", (json_int_t)ends[TRIAL_TIMED_OUT], "failed",
            (json_int_t)ends[TRIAL_FAILED], "incomplete", (json_int_t)ends[TRIAL_INCOMPLETE]));
        return;
    }
    printf("Runs: %" PRIu64 " finished, %" PRIu64 " already recorded, %" PRIu64
           " timed out, %" PRIu64 " failed, %" PRIu64 " incomplete. The rows are in %s.\n",
           ends[TRIAL_FINISHED], sweep->resumed, ends[TRIAL_TIMED_OUT], ends[TRIAL_FAILED],
           ends[TRIAL_INCOMPLETE], records_folder());
}

Status command_sweep(const Options *options, Error *error) {
    Sweep sweep = {.options = options, .error = error};
    if (plan(&sweep))
        run_jobs(&sweep);
    STACK_FREE(sweep.series);
    if (stop_reason) {
        error_free(error);
        error->is_incomplete = true;
        error_set(error, "%s; the same command goes on from here", stop_description());
    }
    if (error->message)
        return STATUS_ERROR;
    print_totals(&sweep);
    if (sweep.ends[TRIAL_FAILED])
        return STATUS_FAILS;
    return sweep.ends[TRIAL_INCOMPLETE] ? STATUS_INCOMPLETE : STATUS_OK;
}
