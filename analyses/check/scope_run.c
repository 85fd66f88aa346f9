#include "analyses/check/scope_run.h"

#include "analyses/check/stall.h"
#include "analyses/check/walk.h"
#include "machine/run/profile.h"
#include "support/stop.h"

static Settings settings_of(const CheckOptions *options) {
    Settings settings = options->settings;
    settings.keeps_values_open = true;
    /* Paths that no real keys take can hide no failure, but must not be shown. */
    if (settings.path_mode == PATH_MODE_DEFAULT && !options->on_path && !options->on_path_end &&
        !settings.on_output)
        settings.path_mode = PATH_MODE_ANY_HASH;
    return settings;
}

static void shrink_with(FailureList *failures, FailureList *smaller, bool keep_going) {
    FOR_EACH (found, *smaller) {
        Failure *old = keep_going ? failures_find(failures, found->kind, failure_place(found))
                                  : failures->items;
        if (old && !old->is_smallest) {
            Failure larger = *old;
            *old = *found;
            old->position = larger.position;
            larger.position = found->position;
            *found = larger;
        }
    }
}

/* Returns whether any failure may still have a smaller input, given that none has fewer than
 * `least`. */
static bool mark_smallest(FailureList *failures, uint32_t least, bool is_sure) {
    bool any_left = false;
    FOR_EACH (failure, *failures) {
        failure->is_smallest |= is_sure && failure->input->pool_objects <= least;
        any_left |= failure->input->pool_objects > least;
    }
    return any_left;
}

/* Explores again with ever more objects allowed. The work grows so fast with their number that all
 * the smaller runs together cost about as much as the last. A shard explores them whole, and so
 * ends with the input that the whole run would give. */
static void shrink_failures(const CheckOptions *options, const InputSpace *space,
                            CheckResult *result, FailureList *failures) {
    bool is_sure = true;
    for (uint32_t allowed = 0; mark_smallest(failures, allowed, is_sure) && !stop_reason;
         allowed++) {
        Findings findings = {0};
        Settings settings = settings_of(options);
        settings.on_output = NULL;
        Explorer *explorer = explorer_new(result->program, space, result->terms, &settings, allowed,
                                          NULL, &findings);
        walk_paths(&(Walk){.explorer = explorer,
                           .results = &(Results){.findings = &findings},
                           .keep_going = options->keep_going,
                           .parallelism = options->parallelism});
        explorer_free(explorer);
        FOR_EACH (failure, findings.failures)
            failure->is_smallest = is_sure;
        shrink_with(failures, &findings.failures, options->keep_going);
        const Counters *counters = &findings.counters;
        is_sure &= !findings.gaps.count && !counters->postponed_runs && !counters->bounded_runs;
        findings_free(&findings);
    }
}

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

void scope_run(const CheckOptions *options, const InputSpace *space, CheckResult *result,
               ScopeRun *run) {
    *run = (ScopeRun){0};
    if (input_space_is_empty(space)) {
        run->want = WANT_INPUTS;
        return;
    }
    Findings *findings = &run->findings;
    profile_open();
    Settings settings = settings_of(options);
    Explorer *explorer = explorer_new(result->program, space, result->terms, &settings, UINT32_MAX,
                                      result->coverage, findings);
    Results results = {findings, result->program, .coverage = result->coverage};
    ShardPlan *plan = shard_plan_new(explorer, options->shard, &run->shard_seal);
    bool needs_order = options->on_path || options->on_path_end || options->settings.on_output;
    walk_paths(&(Walk){.explorer = explorer,
                       .results = &results,
                       .keep_going = options->keep_going,
                       .parallelism = needs_order ? (Parallelism){0} : options->parallelism,
                       .plan = plan,
                       .space = space,
                       .observer = options});
    shard_plan_free(plan);
    run->want = find_want(explorer, options, space, findings);
    if (stop_reason)
        run->stall = stall_diagnose(&findings->counters);
    profile_close();
    run->asked_scope = results.asked_scope || explorer_asked_scope(explorer);
    explorer_free(explorer);
    shrink_failures(options, space, result, &findings->failures);
}
