/* From passes over the paths to the verdicts. Each pass has a scope and a depth, which limits how
 * often a path goes round a loop. What was left to grow grows from one pass to the next. */
#include "analyses/check/check.h"

#include "analyses/check/all_layouts.h"
#include "analyses/check/fixed_rounds.h"
#include "analyses/check/long_streaks.h"
#include "analyses/check/own_advice.h"
#include "analyses/check/scope_run.h"
#include "analyses/check/stall.h"
#include "analyses/check/time_shares.h"
#include "machine/run/old_state.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"
#include "support/watchdog.h"

const char *const verdict_names[3] = {
    [VERDICT_HOLDS] = "holds", [VERDICT_FAILS] = "fails", [VERDICT_INCOMPLETE] = "incomplete"};

typedef struct {
    const Finitization *finitization;
    const CheckOptions *options;
    CheckResult *result;
    Error *error;
} Check;

/* Where an entry's next pass stands. */
typedef struct {
    int scope;
    uint64_t depth, step;
    uint64_t runs;      /* In the last pass. */
    unsigned postponed; /* Passes in a row that left runs for later. */
    bool is_over;
    bool keeps_to_one_layout; /* Trying all has taken too long. */
    bool is_endless;          /* The verdict stands, and no depth will ever be enough. */
} Deepening;

/* The first stays below the forks that one path may have. */
enum { MAX_GROWN_ROUNDS = 30000, POSTPONED_PASSES_PER_SCOPE = 4 };

static void entry_result_clear(EntryResult *entry) {
    failures_free(&entry->failures);
    remarks_free(&entry->gaps);
    remarks_free(&entry->notes);
    remarks_free(&entry->bounds);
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
    entry->bounds = findings->bounds;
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

/* If so, it is the check that is wrong, and the error is set. */
static bool changes_old_state(const Check *check, const Findings *findings) {
    FOR_EACH (gap, findings->gaps)
        if (gap->location.file && strcmp(gap->message, old_state_is_changed) == 0)
            return !error_set(check->error, "%s:%u: %s", gap->location.file->path,
                              gap->location.line, gap->message);
    return false;
}

/* Whether a run that is only stopped has found nothing else to say. */
static bool is_only_timed_out(const Findings *findings) {
    FOR_EACH (gap, findings->gaps)
        if (gap->location.file)
            return false;
    return stop_reason == STOP_TIMEOUT && findings->gaps.count && !findings->failures.count;
}

/* While deepening, a small scope is the one to explain. */
static void note_lack(EntryResult *entry, const ScopeRun *run, int scope) {
    enum { EXPLAINED_SCOPE = 3 };
    bool lacks = run->want == WANT_INPUTS || run->want == WANT_POOL_INPUTS;
    if (lacks && (!entry->lack || scope <= EXPLAINED_SCOPE)) {
        entry->lack = run->want == WANT_INPUTS ? LACKS_INPUTS : LACKS_POOL_INPUTS;
        entry->lacking_scope = scope;
    } else if (!lacks && (run->findings.counters.paths || !stop_reason)) {
        entry->lack = LACKS_NOTHING;
    }
}

/* Those who watch or divide the paths must meet each once, so for them no depth is tried first. */
static bool makes_one_pass(const CheckOptions *options) {
    return needs_order(options) || options->shard.count;
}

static CheckOptions pass_options(const Check *check, const InputSpace *space, uint64_t depth) {
    CheckOptions pass = *check->options;
    if (!makes_one_pass(&pass))
        pass.settings.patience = depth;
    if (!pass.settings.rounds)
        pass.settings.rounds =
            makes_one_pass(&pass) ? choose_fixed_rounds(&pass, space, check->result) : depth;
    return pass;
}

/* The step grows until each pass has twice the runs of the last, so that all the earlier passes
 * together cost no more than it does. */
static void grow_depth(Deepening *next, const Counters *counters) {
    uint64_t runs = counters->paths + counters->bounded_runs + counters->postponed_runs;
    if (runs < 2 * next->runs)
        next->step *= 2;
    next->runs = runs;
    next->depth += next->step;
}

/* Returns whether a further pass would cover more. */
static bool plan_next_pass(const CheckOptions *options, const Counters *counters,
                           bool scope_matters, Deepening *next) {
    bool rounds_grow = counters->bounded_runs && !options->settings.rounds &&
                       !makes_one_pass(options) &&
                       (!counters->endless_runs || next->depth < MAX_GROWN_ROUNDS);
    next->postponed = counters->postponed_runs ? next->postponed + 1 : 0;
    next->is_endless = rounds_grow && counters->endless_runs && !next->postponed;
    if (rounds_grow || next->postponed)
        grow_depth(next, counters);
    bool scope_grows = scope_matters && next->scope < MAX_SCOPE &&
                       next->postponed % POSTPONED_PASSES_PER_SCOPE == 0;
    next->scope += scope_grows;
    return scope_grows || rounds_grow || next->postponed;
}

/* Whether a pass leaves the entry's verdict as it is. */
static bool says_nothing_new(const EntryResult *entry, const ScopeRun *run) {
    const Findings *findings = &run->findings;
    if (entry->failures.count || findings->failures.count)
        return findings->failures.count < entry->failures.count ||
               (stop_reason && findings->failures.count == entry->failures.count);
    if (entry->verdict == VERDICT_HOLDS && (run->want || is_only_timed_out(findings)))
        return true;
    return findings->counters.postponed_runs && !findings->gaps.count;
}

/* The attempt does not depend on the scope, so it is made once, when the entry first holds. */
static bool size_is_irrelevant(const Check *check, const EntryResult *entry, const ScopeRun *run,
                               bool has_held) {
    if (entry->verdict != VERDICT_HOLDS || run->asked_scope || entry->rounds ||
        check->options->shard.count)
        return false;
    if (!entry->space->depends_on_scope && !entry->space->pools.count)
        return true;
    if (has_held || !run->skips_calls)
        return false;
    Error error = {0};
    InputSpace *space =
        finitization_space(check->finitization, entry->entry, (int)tuning.every_size_scope,
                           check->result->terms, &error);
    bool holds = space && !input_space_is_empty(space) &&
                 holds_at_every_size(check->options, space, check->result);
    input_space_free(space);
    error_free(&error);
    return holds;
}

/* Runs one pass over an entry's paths. Returns false if the input is wrong. */
static bool check_entry(const Check *check, EntryResult *entry, Deepening *next) {
    const CheckOptions *options = check->options;
    CheckResult *result = check->result;
    bool is_deepening = options->scope == SCOPE_DEEPEN, has_held = entry->verdict == VERDICT_HOLDS;
    InputSpace *space = finitization_space(check->finitization, entry->entry, next->scope,
                                           result->terms, check->error);
    next->is_over = true;
    if (!space && entry->verdict == VERDICT_HOLDS && check->error->is_incomplete) {
        stall_note_too_large(entry, next->scope, check->error->message);
        error_free(check->error);
    }
    if (!space)
        return !check->error->message;
    PUSH(result->spaces, space);
    if (strategy_of(&options->settings)->is_driven && !space->driver)
        return refuse(check, entry->entry,
                      xstrdup("the DRIVER strategy needs a driver: name one with --driver FN"));
    if (strategy_of(&options->settings)->is_driven && has_old_parameter(entry->entry))
        return refuse(
            check, entry->entry,
            xstrdup("under the DRIVER strategy, an entry cannot take an LH_OLD parameter"));
    TRACE("pass: %s at scope %d, depth %llu", entry->entry->name, next->scope,
          (unsigned long long)next->depth);
    CheckOptions pass = pass_options(check, space, next->depth);
    ScopeRun run;
    double start = clock_seconds();
    scope_run(&pass, space, result, &run);
    if (next->depth == 1 && !(is_deepening && (space->depends_on_scope || run.asked_scope)))
        try_long_streaks(&pass, space, result, clock_seconds() - start, &run);
    if (!run.findings.failures.count && !stop_reason && !next->keeps_to_one_layout)
        next->keeps_to_one_layout =
            !try_all_layouts(&pass, space, result, clock_seconds() - start, &run);
    note_lack(entry, &run, space->scope);
    Findings *findings = &run.findings;
    if (changes_old_state(check, findings)) {
        free(run.stall.message);
        findings_free(findings);
        return false;
    }
    bool scope_matters = is_deepening && (space->depends_on_scope || run.asked_scope);
    if (!scope_matters && (run.want == WANT_INPUTS || run.want == WANT_RUNS)) {
        findings_free(findings);
        result->refused = entry;
        return refuse(check, entry->entry, describe_want(space, run.want));
    }
    bool is_clean = !findings->failures.count && !findings->gaps.count;
    next->is_over =
        !plan_next_pass(options, &findings->counters, scope_matters && is_clean, next) ||
        (!is_clean && stop_reason) || (findings->failures.count && !options->keep_going);
    if (says_nothing_new(entry, &run)) {
        if (entry->space && entry->space->scope < space->scope)
            stall_note_unfinished(entry, space->scope, run.stall);
        else
            free(run.stall.message);
        findings_free(findings);
        drop_space(result, space);
        return true;
    }
    if (run.want)
        remarks_add(&findings->gaps, entry->entry->location, describe_want(space, run.want));
    adopt(result, entry, space, findings);
    stall_explain_gap(entry, run.stall);
    entry->shard_seal = run.shard_seal;
    entry->rounds = entry->counters.bounded_runs ? pass.settings.rounds : 0;
    entry->scope_is_irrelevant = size_is_irrelevant(check, entry, &run, has_held);
    next->is_over |= entry->scope_is_irrelevant;
    return true;
}

/* The entries take turns, so that they share the time. */
static bool check_entries(const Check *check) {
    const CheckOptions *options = check->options;
    CheckResult *result = check->result;
    bool is_deepening = options->scope == SCOPE_DEEPEN;
    Deepening *all = xcalloc(result->entries.count, sizeof *all);
    for (size_t i = 0; i < result->entries.count; i++)
        all[i] = (Deepening){.scope = is_deepening ? 1 : options->scope, .depth = 1, .step = 1};
    TimeShares shares = {.count = result->entries.count};
    bool is_fine = true, goes_on = true, is_timed = !(options->seconds_for_rounds > 0);
    while (is_fine && goes_on) {
        bool any_failed = false, any_left = false, any_will_end = false, any_undecided = false;
        for (size_t i = 0; i < result->entries.count && is_fine; i++) {
            EntryResult *entry = &result->entries.items[i];
            if (!all[i].is_over) {
                time_shares_begin(&shares, i);
                is_fine = check_entry(check, entry, &all[i]);
                time_shares_end(&shares, i, all[i].is_over);
            }
            any_failed |= entry->verdict == VERDICT_FAILS;
            any_left |= !all[i].is_over;
            any_will_end |= !all[i].is_over && !all[i].is_endless;
            any_undecided |= !all[i].is_over && !entry->space;
        }
        bool is_enough =
            any_failed && !options->keep_going && !(is_deepening ? any_undecided : any_will_end);
        goes_on = any_left && !is_enough;
        if (goes_on && !any_will_end && !is_timed && !stop_reason) {
            watchdog_set_timeout(options->seconds_for_rounds);
            is_timed = true;
        }
    }
    time_shares_free(&shares);
    free(all);
    return is_fine;
}

static void advise_after_timeout(const Finitization *finitization, const CheckOptions *options,
                                 CheckResult *result) {
    if (stop_reason != STOP_TIMEOUT || options->shard.count ||
        strategy_of(&options->settings)->pruning != PRUNE_EXACTLY)
        return;
    watchdog_set_timeout((double)tuning.survey_milliseconds / 1000);
    FOR_EACH (entry, result->entries)
        if (!entry->failures.count && !entry->scope_is_irrelevant && !stop_reason)
            advise_own_links(finitization, &options->settings, result, entry);
    if (!stop_reason)
        stop_reason = STOP_TIMEOUT;
}

bool check_program(const Program *program, const Finitization *finitization,
                   const CheckOptions *options, CheckResult *result, Error *error) {
    double start = clock_seconds();
    *result = (CheckResult){.program = program,
                            .terms = terms_new(),
                            .coverage = coverage_new(program),
                            .is_shard = options->shard.count};
    FunctionList entries = {0};
    bool is_fine = finitization_entries(finitization, options->entry, &entries, error);
    FOR_EACH (entry, entries)
        PUSH(result->entries, (EntryResult){.entry = *entry, .verdict = VERDICT_INCOMPLETE});
    STACK_FREE(entries);
    is_fine = is_fine && check_entries(&(Check){finitization, options, result, error});
    if (is_fine)
        advise_after_timeout(finitization, options, result);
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
