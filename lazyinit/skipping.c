/* An explorer that skips calls on subtrees. Its paths cover every valid input, but some have none.
 * So a path that goes wrong is first unfolded to whole inputs, and only a replay of one is
 * believed. */
#include "lazyinit/explorer_state.h"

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

typedef struct {
    Explorer *explorer;
    Failure failure; /* Its input is NULL until one is found. */
} Replay;

static bool fails(void *explorer) {
    return confirm_failure(explorer);
}

static bool leaks(void *explorer) {
    size_t size = ((Explorer *)explorer)->input->log.count;
    bool is_found = find_leak(explorer) && confirm_failure(explorer);
    input_undo(((Explorer *)explorer)->input, size);
    return is_found;
}

static bool replays(void *context) {
    Replay *replay = context;
    replay->explorer->expects_no_failure = true;
    replay->failure.input = replay_path(replay->explorer, &replay->failure);
    replay->explorer->expects_no_failure = false;
    return replay->failure.input;
}

static bool has_example(void *context) {
    Replay *replay = context;
    replay->failure.input = replay_path(replay->explorer, NULL);
    return replay->failure.input;
}

Example *example_with_subtrees(Explorer *explorer) {
    Replay replay = {.explorer = explorer};
    subtrees_unfold_until(explorer->subtrees, has_example, &replay);
    return replay.failure.input;
}

/* A run that cannot go on may be one that a whole input makes fail, as by a cycle or a shared
 * subtree. */
static void conclude_incomplete(Explorer *explorer) {
    FailureList *failures = &explorer->findings->failures;
    Replay replay = {.explorer = explorer};
    Failure *failure = &replay.failure;
    bool has_input = stop_reason || explorer->settings.skipping == SKIP_AT_EVERY_SIZE ||
                     subtrees_unfold_until(explorer->subtrees, replays, &replay) == ANSWER_YES;
    if (failure->message && !failures_find(failures, failure->kind, failure_place(failure)))
        PUSH(*failures, *failure);
    else
        failure_free(failure);
    if (has_input && subtrees_are_deciding(explorer->subtrees))
        give_up(explorer);
    else if (has_input)
        add_gap(explorer, machine_describe(explorer->machine));
}

bool conclude_with_subtrees(Explorer *explorer, Step step) {
    if (step == STEP_INCOMPLETE)
        conclude_incomplete(explorer);
    if (step != STEP_FAULT && step != STEP_FINISHED)
        return false;
    FaultKind kind = explorer->machine->event.fault;
    bool is_suspect = step == STEP_FAULT ? !fault_in(explorer->settings.ignored, kind) &&
                                               !failure_is_known(explorer, kind)
                                         : must_look_for_leak(explorer) && may_leak(explorer);
    if (is_suspect && explorer->settings.skipping == SKIP_AT_EVERY_SIZE)
        add_gap(explorer, xstrdup("a larger input may fail here"));
    else if (is_suspect)
        return subtrees_unfold_until(explorer->subtrees, step == STEP_FAULT ? fails : leaks,
                                     explorer) == ANSWER_YES ||
               step == STEP_FINISHED;
    return true;
}
