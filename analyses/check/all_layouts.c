/* Each line that has used the bits of addresses gets variables for them. If a walk cannot cope, as
 * when the bits become a pointer again or key a seen set, the line that last got them goes back to
 * the machine's own addresses and keeps its bound. Small inputs and few free bits come first, so
 * that a shallow fault is found even if the time runs out. */
#include "analyses/check/all_layouts.h"

#include "support/diagnostics.h"
#include "support/tuning.h"
#include "support/watchdog.h"

#include <string.h>

static bool has_line_to_lift(const RemarkList *bounds, const AnyLayout *any) {
    FOR_EACH (bound, *bounds)
        if (is_liftable_bound(bound) && !remarks_mention(&any->kept, bound->location))
            return true;
    return false;
}

/* Leaves the last walk in `run`. */
static void walk_by_size(CheckOptions *options, const InputSpace *space, CheckResult *result,
                         ScopeRun *run) {
    enum { SINGLE_STEPS = 4 };
    for (uint32_t allowed = 1;; allowed += allowed < SINGLE_STEPS ? 1 : allowed) {
        bool is_whole = allowed >= input_space_room(space);
        options->max_pool_objects = is_whole ? 0 : allowed;
        scope_run(options, space, result, run);
        free(run->stall.message);
        run->stall.message = NULL;
        if (is_whole || run->findings.failures.count || stop_reason ||
            options->settings.any_layout->is_hopeless)
            return;
        findings_free(&run->findings);
    }
}

static bool has_new_gap(const Findings *findings, const Findings *before) {
    FOR_EACH (gap, findings->gaps) {
        bool is_old = false;
        FOR_EACH (old, before->gaps)
            is_old |=
                same_line(old->location, gap->location) && strcmp(old->message, gap->message) == 0;
        if (!is_old)
            return true;
    }
    return false;
}

/* The first run's paths stay those that are counted, so that they do not hang on the time left. */
static void take_over(ScopeRun *run, ScopeRun *wider) {
    Counters first = run->findings.counters;
    Counters *counters = &wider->findings.counters;
    first.bounded_runs += counters->bounded_runs;
    first.endless_runs += counters->endless_runs;
    first.postponed_runs += counters->postponed_runs;
    *counters = first;
    findings_free(&run->findings);
    run->findings = wider->findings;
    run->want = wider->want;
    run->asked_scope |= wider->asked_scope;
}

/* Beyond its place in a page, no allocator decides where a variable lies, and no run could show it.
 */
static bool needs_variable_moved(const FailureList *failures) {
    FOR_EACH (failure, *failures)
        FOR_EACH (placed, failure->input->placements)
            if (!example_has_block(failure->input, placed->object))
                return true;
    return false;
}

static void lift_bounds(const CheckOptions *first, const InputSpace *space, CheckResult *result,
                        ScopeRun *run) {
    AnyLayout any = {.is_narrow = true};
    CheckOptions options = {.settings = first->settings, .keep_going = first->keep_going};
    options.settings.any_layout = &any;
    options.settings.on_output = NULL;
    while (has_line_to_lift(&run->findings.bounds, &any)) {
        any.is_hopeless = false;
        any.latest = (Location){0};
        ScopeRun wider;
        walk_by_size(&options, space, result, &wider);
        bool is_beyond_reach = !any.is_narrow && needs_variable_moved(&wider.findings.failures);
        if (is_beyond_reach)
            failures_free(&wider.findings.failures);
        bool has_coped = !stop_reason && !is_beyond_reach && !any.is_hopeless &&
                         !has_new_gap(&wider.findings, &run->findings);
        if (wider.findings.failures.count || (has_coped && !any.is_narrow)) {

            if (wider.findings.failures.count)
                remarks_free(&wider.findings.gaps);
            take_over(run, &wider);
            break;
        }
        findings_free(&wider.findings);
        if (stop_reason || (!any.latest.file && !any.is_narrow))
            break;
        if (any.is_narrow && !any.is_hopeless) {
            any.is_narrow = false;
            continue;
        }
        TRACE("layouts: line %u keeps the machine's own addresses", any.latest.line);
        remarks_add(&any.kept, any.latest, xstrdup(""));
    }
    remarks_free(&any.kept);
}

bool try_all_layouts(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                     double seconds, ScopeRun *run) {
    if (!has_line_to_lift(&run->findings.bounds, &(AnyLayout){0}))
        return true;
    double deadline = watchdog_borrow((double)tuning.layout_milliseconds / 1000 + seconds);
    lift_bounds(options, space, result, run);
    bool had_time = !stop_reason;
    watchdog_resume(deadline);
    return had_time;
}
