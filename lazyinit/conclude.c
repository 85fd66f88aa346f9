/* What the end of a path means: whether it counts, and whether it is a failure. */
#include "lazyinit/explorer_state.h"

bool failure_is_known(const Explorer *explorer, FaultKind kind) {
    CallSite place = {.function = machine_frame(explorer->machine)->function,
                      .location = machine_location(explorer->machine)};
    return failures_find(&explorer->findings->failures, kind, place) != NULL;
}

bool confirm_failure(Explorer *explorer) {
    FailureList *failures = &explorer->findings->failures;
    Failure failure = {0};
    failure.input = replay_path(explorer, &failure);
    bool is_valid = failure.input != NULL;

    if (failure.message && !failures_find(failures, failure.kind, failure_place(&failure)))
        PUSH(*failures, failure);
    else
        failure_free(&failure);
    return is_valid;
}

static bool has_spurious_heap(Explorer *explorer) {
    return strategy_of(&explorer->settings)->pruning == PRUNE_RESOLVED_PART &&
           heap_check(shape_solver(explorer)) == ANSWER_NO;
}

bool must_look_for_leak(const Explorer *explorer) {
    const Machine *machine = explorer->machine;
    return leaks_are_judged(machine) &&
           !(explorer->findings->failures.count && failure_is_known(explorer, FAULT_LEAK));
}

static void look_for_leak(Explorer *explorer) {
    if (!must_look_for_leak(explorer))
        return;
    size_t size = explorer->input->log.count;
    if (find_leak(explorer))
        confirm_failure(explorer);
    input_undo(explorer->input, size);
}

static bool count_path(Explorer *explorer, bool is_valid) {
    /* A failure ends a part's walk, so no count is exact any more. */
    if (!explorer->findings->failures.count && !path_counts_here(explorer))
        return is_valid;
    explorer->findings->counters.paths++;
    explorer->findings->counters.invalid_paths += !is_valid;
    return is_valid;
}

static bool conclude_fault(Explorer *explorer) {
    FaultKind kind = explorer->machine->event.fault;
    bool is_valid = !has_spurious_heap(explorer);
    if (is_valid && !fault_in(explorer->settings.ignored, kind)) {
        /* Whether a path counts as valid must not depend on what earlier paths found. */
        if (!failure_is_known(explorer, kind))
            is_valid = confirm_failure(explorer);
        else if (!prunes_exactly(explorer))
            is_valid = heap_check(exact_solver(explorer)) == ANSWER_YES;
    }
    return (is_valid || kind != FAULT_NONTERMINATION) && count_path(explorer, is_valid);
}

bool explorer_conclude(Explorer *explorer, Step step) {
    if (explorer->subtrees)
        return conclude_with_subtrees(explorer, step) && count_path(explorer, true);
    if (step == STEP_FAULT)
        return conclude_fault(explorer);
    if (step == STEP_FINISHED) {
        bool is_valid = !has_spurious_heap(explorer);
        if (is_valid)
            look_for_leak(explorer);
        return count_path(explorer, is_valid);
    }
    /* What no valid input reaches is no gap. */
    if (step == STEP_INCOMPLETE &&
        (stop_reason ||
         ((prunes_exactly(explorer) || heap_check(exact_solver(explorer)) != ANSWER_NO) &&
          path_realize(explorer->path) != ANSWER_NO)))
        add_gap(explorer, machine_describe(explorer->machine));
    return false;
}
