#include "lazyinit/scope_run.h"

#include "lazyinit/walk.h"
#include "support/stop.h"

static void shrink_with(FailureList *failures, FailureList *smaller, bool keep_going) {
    FOR_EACH (found, *smaller) {
        Failure *old = keep_going ? failures_find(failures, found->kind, failure_place(found))
                                  : failures->items;
        if (old && !old->is_smallest) {
            Failure larger = *old;
            *old = *found;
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
 * the smaller runs together cost about as much as the last. */
static void shrink_failures(const CheckOptions *options, const InputSpace *space,
                            CheckResult *result, FailureList *failures) {
    bool is_sure = true;
    for (uint32_t allowed = 0; mark_smallest(failures, allowed, is_sure) && !stop_reason;
         allowed++) {
        Findings findings = {0};
        Settings settings = options->settings;
        settings.on_output = NULL;
        Explorer *explorer = explorer_new(result->program, space, result->terms, &settings, allowed,
                                          NULL, &findings);
        walk_paths(&(Walk){explorer, &findings, options->keep_going, space, NULL});
        explorer_free(explorer);
        FOR_EACH (failure, findings.failures)
            failure->is_smallest = is_sure;
        shrink_with(failures, &findings.failures, options->keep_going);
        is_sure &= findings.gaps.count == 0;
        findings_free(&findings);
    }
}

static Want find_want(Explorer *explorer, const CheckOptions *options, const InputSpace *space,
                      const Findings *findings) {
    if (findings->failures.count || findings->gaps.count)
        return WANT_NONE;
    if (explorer_has_inputs(explorer) == ANSWER_NO)
        return WANT_INPUTS;
    if (findings->counters.paths == findings->counters.invalid_paths)
        return WANT_RUNS;
    bool needs_pools =
        space->pools.count && space->scope > 1 && options->settings.strategy != STRATEGY_DRIVER;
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
    Explorer *explorer = explorer_new(result->program, space, result->terms, &options->settings,
                                      UINT32_MAX, result->coverage, findings);
    walk_paths(&(Walk){explorer, findings, options->keep_going, space, options});
    run->want = find_want(explorer, options, space, findings);
    run->asked_scope = explorer_asked_scope(explorer);
    explorer_free(explorer);
    shrink_failures(options, space, result, &findings->failures);
}
