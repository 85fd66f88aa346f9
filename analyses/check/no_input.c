#include "analyses/check/no_input.h"

#include "support/stop.h"

/* The search is bounded by its tries. The time only guards against hard conditions. */
enum { SECONDS = 10, LARGER_SCOPES = 8 };

/* Returns the space, or NULL. */
static InputSpace *try_scope(const Program *program, const Finitization *finitization,
                             const Settings *settings, const EntryResult *entry, int scope,
                             Terms *terms, double deadline, Furthest *furthest) {
    Error error = {0};
    InputSpace *space = finitization_space(finitization, entry->entry, scope, terms, &error);
    error_free(&error);
    if (space && !input_space_is_empty(space))
        *furthest = furthest_candidate(program, space, terms, settings,
                                       entry->lack == LACKS_POOL_INPUTS, deadline);
    return space;
}

NoInput no_input_explain(const Program *program, const Finitization *finitization,
                         const Settings *settings, const EntryResult *entry) {
    NoInput found = {.terms = terms_new()};
    int scope = entry->lacking_scope;
    double deadline = clock_seconds() + SECONDS;
    found.space = try_scope(program, finitization, settings, entry, scope, found.terms, deadline,
                            &found.furthest);
    bool may_grow = found.space && found.space->depends_on_scope;
    for (int more = 1; may_grow && more <= LARGER_SCOPES && scope + more <= MAX_SCOPE; more++) {
        Furthest larger = {0};
        InputSpace *space = try_scope(program, finitization, settings, entry, scope + more,
                                      found.terms, deadline, &larger);
        found.larger_scope = larger.is_accepted ? scope + more : 0;
        may_grow = space && !larger.is_accepted && clock_seconds() < deadline;
        example_free(larger.input);
        input_space_free(space);
    }
    return found;
}

void no_input_free(NoInput *no_input) {
    example_free(no_input->furthest.input);
    input_space_free(no_input->space);
    terms_free(no_input->terms);
}
