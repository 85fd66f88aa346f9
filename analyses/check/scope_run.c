#include "analyses/check/scope_run.h"

#include "analyses/check/input_split.h"
#include "analyses/check/shrink.h"
#include "analyses/check/small_trial.h"
#include "analyses/check/stall.h"
#include "analyses/check/walk.h"
#include "machine/run/profile.h"
#include "parallel/helpers.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"

static Want find_want(Explorer *explorer, const CheckOptions *options, const InputSpace *space,
                      const Findings *findings) {
    if (findings->failures.count || findings->gaps.count || findings->counters.postponed_runs)
        return WANT_NONE;
    if (explorer_has_inputs(explorer) == ANSWER_NO)
        return WANT_INPUTS;
    /* Of a shard's runs, only the merge can tell. */
    if (!options->shard.count && !findings->counters.bounded_runs &&
        findings->counters.paths == findings->counters.invalid_paths)
        return WANT_RUNS;
    bool needs_pools =
        space->pools.count && space->scope > 1 && !strategy_of(&options->settings)->is_driven;
    return needs_pools && explorer_uses_pools(explorer) == ANSWER_NO ? WANT_POOL_INPUTS : WANT_NONE;
}

/* Returns false if it skipped calls and that settles nothing. */
static bool explore(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                    ScopeRun *run) {
    Findings *findings = &run->findings;
    profile_open();
    Explorer *explorer =
        explorer_new(result->program, space, result->terms, &options->settings,
                     options->max_pool_objects ? options->max_pool_objects : UINT32_MAX,
                     result->coverage, findings);
    Results results = {findings, result->program, .coverage = result->coverage};
    Helpers helpers;
    helpers_start(&helpers, explorer, options->parallelism, NULL);
    run->has_part = split_by_input(explorer, options, space, result, &run->shard_seal);
    ShardPlan *plan =
        run->has_part ? NULL : shard_plan_new(explorer, options->shard, &run->shard_seal);
    helpers_end(&helpers);

    run->is_cut_short = !walk_paths(
        &(Walk){.explorer = explorer,
                .results = &results,
                .keep_going = options->keep_going,
                .parallelism = needs_order(options) ? (Parallelism){0} : options->parallelism,
                .plan = plan,
                .space = space,
                .observer = options});
    shard_plan_free(plan);
    /* Inputs are only divided where some have been seen, and a part may have none. */
    run->want = run->has_part ? WANT_NONE : find_want(explorer, options, space, findings);
    run->asked_scope = results.asked_scope || explorer_asked_scope(explorer);
    bool can_be_lower = space->scope > 1 && (space->depends_on_scope || run->asked_scope);
    if (stop_reason) {
        run->stall = stall_diagnose(&findings->counters, can_be_lower ? "the scope" : NULL,
                                    explorer_skips_calls(explorer));
        stall_blame_numbers(&run->stall, space);
    }
    profile_close();
    run->skips_calls = explorer_skips_calls(explorer);
    bool is_settled =
        !explorer_has_given_up(explorer) || (findings->failures.count && !options->keep_going);
    explorer_free(explorer);
    return is_settled;
}

static void clear(ScopeRun *run) {
    findings_free(&run->findings);
    *run = (ScopeRun){0};
}

/* Why the check is slower than it might be is worth a note. */
static void explore_without_skipping(CheckOptions *options, const InputSpace *space,
                                     CheckResult *result, ScopeRun *run) {
    Remark obstacle = run->findings.gaps.items[0];
    obstacle.message = xstrdup(obstacle.message);
    clear(run);
    options->settings.skipping = SKIP_NOTHING;
    explore(options, space, result, run);
    remarks_add(&run->findings.notes, obstacle.location, obstacle.message);
}

static void explore_whole(CheckOptions *options, const InputSpace *space, CheckResult *result,
                          ScopeRun *run) {
    if (!explore(options, space, result, run))
        explore_without_skipping(options, space, result, run);
}

/* Shards cannot agree on giving up. So each makes the same trial, which mostly foretells it. One
 * that gives up later does the whole run, whatever the others do. */
static void explore_shard(CheckOptions *options, const InputSpace *space, CheckResult *result,
                          ScopeRun *run) {
    bool skips = trial_skips_calls(options, space, result, &run->findings);
    if (!skips && run->findings.gaps.count) {
        explore_without_skipping(options, space, result, run);
        return;
    }
    clear(run);
    CheckOptions part = *options;
    part.settings.skipping = skips ? SKIP_IN_SHARD : SKIP_NOTHING;
    if (explore(&part, space, result, run))
        return;
    uint64_t seal = run->shard_seal;
    clear(run);
    options->shard = (Shard){0};
    explore_whole(options, space, result, run);
    run->shard_seal = seal;
}

static uint32_t smallest_failure(const Findings *findings) {
    uint32_t objects = UINT32_MAX;
    FOR_EACH (failure, findings->failures)
        objects = failure->input->pool_objects < objects ? failure->input->pool_objects : objects;
    return objects;
}

static void self_check_skipping(CheckOptions options, const InputSpace *space, CheckResult *result,
                                const ScopeRun *run) {
    options.settings.disabled |= 1U << TECHNIQUE_SUBTREES;
    options.on_progress = NULL;
    ScopeRun plain;
    scope_run(&options, space, result, &plain);
    if (!stop_reason && !plain.findings.gaps.count &&
        smallest_failure(&plain.findings) != smallest_failure(&run->findings))
        internal_error(
            "in %s, skipping calls on subtrees changes the verdict or the smallest input",
            space->entry->name);
    findings_free(&plain.findings);
}

void scope_run(const CheckOptions *options, const InputSpace *space, CheckResult *result,
               ScopeRun *run) {
    *run = (ScopeRun){0};
    if (input_space_is_empty(space)) {
        run->want = WANT_INPUTS;
        return;
    }
    CheckOptions own = *options;
    own.settings.keeps_values_open = true;
    own.settings.assumes_premises = !needs_order(options);
    /* Paths that no real keys take can hide no failure, but must not be shown. */
    if (own.settings.path_mode == PATH_MODE_DEFAULT && !needs_order(options))
        own.settings.path_mode = PATH_MODE_ANY_HASH;
    /* After giving up, a listener would hear of some paths twice. */
    own.settings.skipping =
        needs_order(options) || options->settings.any_layout ? SKIP_NOTHING : SKIP_WITHIN_SCOPE;
    if (options->shard.count && own.settings.skipping)
        explore_shard(&own, space, result, run);
    else
        explore_whole(&own, space, result, run);
    if (!run->skips_calls)
        own.settings.skipping = SKIP_NOTHING;
    shrink_failures(&own, space, result, run->has_part, &run->findings.failures);
    if (diagnostics.self_check && run->skips_calls &&
        (uint64_t)space->scope <= tuning.self_check_scope)
        self_check_skipping(*options, space, result, run);
}

bool holds_at_every_size(const CheckOptions *options, const InputSpace *space,
                         CheckResult *result) {
    Findings findings = {0};
    Settings settings = options->settings;
    settings.skipping = SKIP_AT_EVERY_SIZE;
    settings.rounds = tuning.every_size_scope;
    Coverage coverage = coverage_new(result->program);
    Explorer *explorer = explorer_new(result->program, space, result->terms, &settings, UINT32_MAX,
                                      coverage, &findings);
    bool holds = explorer_skips_calls(explorer) && !space->domains_use_scope;
    if (holds)
        walk_paths(&(Walk){.explorer = explorer, .results = &(Results){.findings = &findings}});
    FOR_EACH (gap, findings.gaps)
        TRACE("not at every size: %s", gap->message);
    holds &= !findings.gaps.count && !findings.bounds.count && !findings.counters.bounded_runs &&
             !stop_reason && !explorer_asked_scope(explorer);
    explorer_free(explorer);
    if (holds)
        coverage_add(result->coverage, coverage, result->program);
    coverage_free(coverage, result->program);
    findings_free(&findings);
    return holds;
}
