#include "analyses/sequences/reachability.h"

#include "analyses/sequences/breadth_first.h"
#include "analyses/sequences/confirm.h"
#include "analyses/sequences/overlay.h"

typedef struct {
    StateSearch search;
    Pattern pattern;
    uint32_t found; /* Or NO_STATE. */
    bool is_unsure;
} Quest;

bool has_marked_steps(const Program *program) {
    FOR_EACH (function, program->functions)
        if (function->roles >> CALL_STEP & 1)
            return true;
    return false;
}

/* If the present state can be the input, it now is. */
static bool become_input(void *context) {
    Quest *quest = context;
    TermList equations = {0};
    Answer answer = overlay(&quest->search.caller, &quest->pattern, &equations)
                        ? try_conditions(quest->search.caller.path, &equations)
                        : ANSWER_NO;
    STACK_FREE(equations);
    quest->is_unsure |= answer == ANSWER_UNKNOWN;
    return answer == ANSWER_YES;
}

static bool on_state(void *context, uint32_t state) {
    Quest *quest = context;
    PathSolver *path = quest->search.caller.path;
    PathMark mark = path_mark(path);
    if (become_input(quest))
        quest->found = state;
    path_undo(path, mark);
    return quest->found == NO_STATE;
}

static void search_for(Quest *quest, Reachability *result) {
    StateSearch *search = &quest->search;
    state_search_run(search);
    if (quest->found != NO_STATE) {
        ValueList route = {0};
        Failure failure = {0};
        state_search_route(search, quest->found, &route);
        result->sequence = confirm_route(&search->caller, &route, become_input, quest, &failure);
        result->answer = result->sequence ? BUILD_FOUND : BUILD_UNSETTLED;
        failure_free(&failure);
        STACK_FREE(route);
    } else if (search->is_closed && !quest->is_unsure &&
               !search->results.findings->counters.bounded_runs &&
               !search->results.findings->gaps.count) {
        result->answer = BUILD_NONE;
    }
    state_search_free(search);
}

void find_reachability(const Program *program, const Finitization *finitization,
                       const Settings *settings, const Example *input, Reachability *result) {
    int scope = input->space->scope;
    *result = (Reachability){
        .owner = {.program = program, .terms = terms_new(), .coverage = coverage_new(program)}};
    SequenceOptions options = {.settings = *settings, .max_steps = UNBOUNDED, .scope = scope};
    options.settings.on_output = NULL;
    Library library;
    Error unfit = {0};
    Findings findings = {0};
    Quest quest = {{&options, &library, result->owner.terms,
                    .results = {&findings, .program = program}, .only_builds = true,
                    .on_state = on_state, .context = &quest},
                   .found = NO_STATE};
    if (library_load(&library, finitization, &options, &result->owner, &unfit) &&
        !input->uses_driver && pattern_for(&quest.pattern, &library, input->space)) {
        quest.pattern.input = input;
        /* An input's arrays and strings are in no pool, and the scope counts each pool apart. */
        int blocks = (int)pattern_blocks(&quest.pattern) - (library.home != NULL);
        result->scope = options.scope = blocks > scope ? blocks : scope;
        search_for(&quest, result);
    }
    library_free(&library);
    findings_free(&findings);
    error_free(&unfit);
}

void reachability_free(Reachability *result) {
    example_free(result->sequence);
    check_result_free(&result->owner);
}
