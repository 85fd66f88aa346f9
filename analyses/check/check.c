/* From the runs at each scope to the verdicts. */
#include "analyses/check/check.h"

#include "analyses/check/scope_run.h"
#include "analyses/check/stall.h"
#include "analyses/check/time_shares.h"
#include "support/stop.h"

const char *const verdict_names[3] = {
    [VERDICT_HOLDS] = "holds", [VERDICT_FAILS] = "fails", [VERDICT_INCOMPLETE] = "incomplete"};

typedef struct {
    const Finitization *finitization;
    const CheckOptions *options;
    CheckResult *result;
    Error *error;
} Check;

static void entry_result_clear(EntryResult *entry) {
    failures_free(&entry->failures);
    remarks_free(&entry->gaps);
    remarks_free(&entry->notes);
}

static void drop_space(CheckResult *result, const InputSpace *space) {
    FOR_EACH (kept, result->spaces) {
        if (*kept == space) {
            input_space_free(*kept);
            *kept = POP(result->spaces);
            return;
        }
    }
}

static void adopt(CheckResult *result, EntryResult *entry, const InputSpace *space,
                  Findings *findings) {
    entry_result_clear(entry);
    drop_space(result, entry->space);
    entry->space = space;
    entry->counters = findings->counters;
    entry->failures = findings->failures;
    entry->gaps = findings->gaps;
    entry->notes = findings->notes;
    if (entry->failures.count)
        entry->verdict = VERDICT_FAILS;
    else
        entry->verdict = entry->gaps.count ? VERDICT_INCOMPLETE : VERDICT_HOLDS;
}

static char *describe_want(const InputSpace *space, Want want) {
    const char *name = space->entry->name;
    if (want == WANT_INPUTS)
        return xformat(
            "%s has no valid input at scope %d: the invariant accepts nothing within the bounds",
            name, space->scope);
    if (want == WANT_RUNS)
        return xformat("every run of %s is assumed away at scope %d", name, space->scope);
    return xformat(
        "no valid input of %s at scope %d has an object of a pool, so the check says next "
        "to nothing; is the invariant right, and the scope large enough?",
        name, space->scope);
}

static bool refuse(const Check *check, const Function *entry, char *message) {
    Location place = entry->location;
    error_set(check->error, "%s:%u: %s", place.file ? place.file->path : entry->name, place.line,
              message);
    free(message);
    return false;
}

/* Whether a run that is only stopped has found nothing else to say. */
static bool is_only_timed_out(const Findings *findings) {
    FOR_EACH (gap, findings->gaps)
        if (gap->location.file)
            return false;
    return stop_reason == STOP_TIMEOUT && findings->gaps.count && !findings->failures.count;
}

/* Runs one entry at one scope. Sets `is_over` if deepening it further is pointless. */
static bool check_entry(const Check *check, EntryResult *entry, int scope, bool *is_over) {
    const CheckOptions *options = check->options;
    CheckResult *result = check->result;
    bool is_deepening = options->scope == SCOPE_DEEPEN, has_held = entry->verdict == VERDICT_HOLDS;
    InputSpace *space =
        finitization_space(check->finitization, entry->entry, scope, result->terms, check->error);
    *is_over = true;
    if (!space && has_held && check->error->is_incomplete) {
        stall_note_too_large(entry, scope, check->error->message);
        error_free(check->error);
    }
    if (!space)
        return !check->error->message;
    PUSH(result->spaces, space);
    if (strategy_of(&options->settings)->is_driven && !space->driver)
        return refuse(check, entry->entry,
                      xstrdup("the DRIVER strategy needs a driver: name one with --driver FN"));
    ScopeRun run;
    scope_run(options, space, result, &run);
    bool is_last = !is_deepening || (!space->depends_on_scope && !run.asked_scope);
    if (is_last && (run.want == WANT_INPUTS || run.want == WANT_RUNS)) {
        findings_free(&run.findings);
        return refuse(check, entry->entry, describe_want(space, run.want));
    }
    *is_over = is_last || run.findings.failures.count || run.findings.gaps.count;
    if (has_held && (run.want || is_only_timed_out(&run.findings))) {
        stall_note_unfinished(entry, scope, run.stall);
        findings_free(&run.findings);
        drop_space(result, space);
        return true;
    }
    if (run.want)
        remarks_add(&run.findings.gaps, entry->entry->location, describe_want(space, run.want));
    adopt(result, entry, space, &run.findings);
    stall_explain_gap(entry, run.stall);
    entry->shard_seal = run.shard_seal;
    entry->scope_is_irrelevant = is_deepening && is_last;
    return true;
}

/* The entries deepen in rounds, so that they share the time. */
static bool check_entries(const Check *check) {
    const CheckOptions *options = check->options;
    CheckResult *result = check->result;
    bool *is_over = xcalloc(result->entries.count, sizeof *is_over);
    TimeShares shares = {.count = result->entries.count};
    bool is_fine = true, goes_on = true;
    for (int scope = options->scope == SCOPE_DEEPEN ? 1 : options->scope; is_fine && goes_on;
         scope++) {
        bool any_failed = false, any_left = false;
        for (size_t i = 0; i < result->entries.count && is_fine; i++) {
            EntryResult *entry = &result->entries.items[i];
            if (!is_over[i]) {
                time_shares_begin(&shares, i);
                is_fine = check_entry(check, entry, scope, &is_over[i]);
                time_shares_end(&shares, i, is_over[i]);
            }
            any_failed |= entry->verdict == VERDICT_FAILS;
            any_left |= !is_over[i];
        }
        goes_on = any_left && scope < MAX_SCOPE && (options->keep_going || !any_failed);
    }
    time_shares_free(&shares);
    free(is_over);
    return is_fine;
}

bool check_program(const Program *program, const Finitization *finitization,
                   const CheckOptions *options, CheckResult *result, Error *error) {
    double start = clock_seconds();
    *result =
        (CheckResult){.program = program, .terms = terms_new(), .coverage = coverage_new(program)};
    FunctionList entries = {0};
    bool is_fine = finitization_entries(finitization, options->entry, &entries, error);
    FOR_EACH (entry, entries)
        PUSH(result->entries, (EntryResult){.entry = *entry, .verdict = VERDICT_INCOMPLETE});
    STACK_FREE(entries);
    is_fine = is_fine && check_entries(&(Check){finitization, options, result, error});
    FOR_EACH (entry, result->entries) {
        counters_add(&result->counters, &entry->counters);
        if (result->verdict != VERDICT_FAILS && entry->verdict != VERDICT_HOLDS)
            result->verdict = entry->verdict;
    }
    result->seconds = clock_seconds() - start;
    return is_fine;
}

void check_result_free(CheckResult *result) {
    FOR_EACH (entry, result->entries)
        entry_result_clear(entry);
    STACK_FREE(result->entries);
    FOR_EACH (space, result->spaces)
        input_space_free(*space);
    STACK_FREE(result->spaces);
    if (result->terms) {
        coverage_free(result->coverage, result->program);
        terms_free(result->terms);
    }
    *result = (CheckResult){0};
}
