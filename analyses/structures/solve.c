#include "analyses/structures/solve.h"

#include "analyses/structures/placement.h"
#include "lazyinit/completion.h"
#include "solver/subtrees/subtrees.h"
#include "support/stop.h"

typedef struct {
    Search *search;
    Solution *solution;
} Attempt;

static bool finds_witness(void *context) {
    const Attempt *attempt = context;
    search_start(attempt->search, true);
    if (search_next(attempt->search, UINT64_MAX) == SEARCH_FOUND)
        attempt->solution->witness = example_complete(attempt->search, NULL);
    search_stop(attempt->search);
    return attempt->solution->witness;
}

static void search_placements(Search *search, Placement *placement, Solution *solution) {
    const char *reason = NULL;
    while (!solution->witness && placement_next(placement)) {
        Attempt attempt = {search, solution};
        if (subtrees_complete(search->context, search->input, finds_witness, &attempt) ==
            ANSWER_UNKNOWN)
            finds_witness(&attempt);
        reason = "the invariant accepts no completion";
    }
    if (!solution->witness && stop_reason)
        remarks_add(search->context->gaps, (Location){0}, xstrdup(stop_description()));
    if (solution->witness)
        solution->answer = ANSWER_YES;
    else if (search->context->gaps->count)
        solution->answer = ANSWER_UNKNOWN;
    else if (reason || (reason = placement_obstacle(placement)))
        solution->reason = xstrdup(reason);
}

bool solve_partial(const Program *program, const InputSpace *space, Terms *terms,
                   const Settings *settings, const Partial *partial, Findings *findings,
                   Solution *solution, Error *error) {
    *solution = (Solution){.answer = ANSWER_NO};
    if (input_space_is_empty(space)) {
        solution->reason = xstrdup("the finitization has no input");
        return true;
    }
    Arena arena = {0};
    Layout *layout = layout_new(program, space, terms);
    HeapContext context = findings_context(findings, layout, settings, &arena);
    Input *input = input_new(layout, UINT32_MAX, false);
    Search *search = search_new(&context, input, PURPOSE_EXAMPLE);
    Placement *placement = placement_new(partial, input, error);
    search_placements(search, placement, solution);
    placement_free(placement);
    search_free(search);
    input_free(input);
    layout_free(layout);
    arena_free(&arena);
    return !error->message;
}

void solution_free(Solution *solution) {
    example_free(solution->witness);
    free(solution->reason);
    *solution = (Solution){0};
}
