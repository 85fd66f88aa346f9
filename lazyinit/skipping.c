/* An explorer that skips calls on subtrees. Its paths cover every valid input, but some have none.
 * So a path that goes wrong is first unfolded to whole inputs, and only a replay of one is
 * believed. */
#include "lazyinit/explorer_state.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

static void give_up(Explorer *explorer) {
    Remark obstacle = subtrees_obstacle(explorer->subtrees);
    if (stop_reason)
        free(obstacle.message);
    else
        remarks_add(&explorer->findings->gaps, obstacle.location, obstacle.message);
}

void choices_of_subtrees(Explorer *explorer, ChoiceList *choices) {
    size_t first = choices->count;
    if (subtrees_choices(explorer->subtrees, choices))
        return;
    choices->count = first;
    give_up(explorer);
}

bool subtrees_come_first(Explorer *explorer, Step *step) {
    SubtreesStep next = subtrees_run(explorer->subtrees);
    *step = next == SUBTREES_DECISION  ? STEP_DECISION
            : next == SUBTREES_DROPPED ? STEP_DROPPED
                                       : STEP_INCOMPLETE;
    return next != SUBTREES_READY;
}

typedef bool InputTest(Explorer *explorer, void *context);

/* The ways to unfold a path can be as many as the trees, which the heap solver lists faster. */
static void count_dead_end(Explorer *explorer) {
    if (++explorer->dead_ends == tuning.unfolding_dead_ends)
        add_gap(
            explorer,
            xstrdup("no call is skipped, because the table cannot show that this line is safe"));
}

static bool unfolds_to(Explorer *explorer, InputTest *test, void *context) {
    Step step;
    bool is_whole = !subtrees_come_first(explorer, &step);
    if (is_whole && test(explorer, context))
        return true;
    if (!is_whole && step == STEP_INCOMPLETE)
        give_up(explorer);
    if (is_whole || step != STEP_DECISION) {
        count_dead_end(explorer);
        return false;
    }
    ChoiceList choices = {0};
    choices_of_subtrees(explorer, &choices);
    ExplorerMark mark = explorer_mark(explorer);
    bool is_found = false;
    for (size_t i = 0;
         i < choices.count && !is_found && !stop_reason && !explorer->findings->gaps.count; i++) {
        explorer_undo(explorer, mark);
        subtrees_take(explorer->subtrees, choices.items[i]);
        is_found = unfolds_to(explorer, test, context);
    }
    STACK_FREE(choices);
    return is_found;
}

/* Tries the ways to unfold every skipped call, small subtrees first, until one passes the test. */
static bool some_unfolding_passes(Explorer *explorer, InputTest *test, void *context) {
    TRACE("unfold all, for line %u", machine_location(explorer->machine).line);
    ExplorerMark start = explorer_mark(explorer);
    subtrees_unfold_all(explorer->subtrees);
    explorer->dead_ends = 0;
    bool is_found = unfolds_to(explorer, test, context);
    explorer_undo(explorer, start);
    explorer_release(explorer, start);
    return is_found;
}

static bool fails(Explorer *explorer, void *context) {
    (void)context;
    return confirm_failure(explorer);
}

static bool leaks(Explorer *explorer, void *context) {
    (void)context;
    return find_leak(explorer) && confirm_failure(explorer);
}

static bool has_example(Explorer *explorer, void *example) {
    Failure failure = {0};
    *(Example **)example = replay_path(explorer, &failure);
    failure_free(&failure);
    return *(Example **)example;
}

static bool has_failure(Explorer *explorer, void *context) {
    Failure *failure = context;
    failure->input = replay_path(explorer, failure);
    return failure->input;
}

Example *example_with_subtrees(Explorer *explorer) {
    Example *example = NULL;
    some_unfolding_passes(explorer, has_example, &example);
    return example;
}

/* A run that cannot go on may be one that a whole input makes fail, as by a cycle or a shared
 * subtree. */
static bool conclude_incomplete(Explorer *explorer) {
    Findings *findings = explorer->findings;
    Failure failure = {0};
    bool has_input = !subtrees_can_unfold(explorer->subtrees) || stop_reason ||
                     explorer->settings.skipping == SKIP_AT_EVERY_SIZE ||
                     some_unfolding_passes(explorer, has_failure, &failure);
    if (failure.message &&
        !failures_find(&findings->failures, failure.kind, failure_place(&failure))) {
        PUSH(findings->failures, failure);
        failure = (Failure){0};
    }
    failure_free(&failure);
    if (has_input && subtrees_are_deciding(explorer->subtrees))
        give_up(explorer);
    else if (has_input)
        add_gap(explorer, machine_describe(explorer->machine));
    return false;
}

bool conclude_with_subtrees(Explorer *explorer, Step step) {
    FaultKind kind = explorer->machine->event.fault;
    if (step != STEP_FAULT && step != STEP_FINISHED)
        return step == STEP_INCOMPLETE && conclude_incomplete(explorer);
    bool is_suspect = step == STEP_FAULT ? !fault_in(explorer->settings.ignored, kind) &&
                                               !failure_is_known(explorer, kind)
                                         : must_look_for_leak(explorer) && may_leak(explorer);
    if (is_suspect && explorer->settings.skipping == SKIP_AT_EVERY_SIZE)
        add_gap(explorer, xstrdup("a larger input may fail here"));
    else if (is_suspect)
        return some_unfolding_passes(explorer, step == STEP_FAULT ? fails : leaks, NULL) ||
               step == STEP_FINISHED;
    return true;
}
