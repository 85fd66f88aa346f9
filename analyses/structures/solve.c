#include "analyses/structures/solve.h"

#include "analyses/structures/placement.h"
#include "lazyinit/completion.h"
#include "support/stop.h"

static void search_placements(Search *search, Placement *placement, Solution *solution) {
    const char *reason = NULL;
    while (!solution->witness && placement_next(placement)) {
        search_start(search, true);
        if (search_next(search, UINT64_MAX) == SEARCH_FOUND)
            solution->witness = example_complete(search, NULL);
        search_stop(search);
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
