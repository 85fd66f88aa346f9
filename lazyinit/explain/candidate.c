/* Hill climbing over the runs of the invariants. A run is a list of answers to the machine's
 * decisions. Each try keeps a part of the best list so far and goes on at random, and a run is the
 * better the later its rejecting condition stands in the invariants. The heap solver is of no use
 * here, since it takes pains never to run a candidate that must fail. */
#include "lazyinit/explain/candidate.h"

#include "lazyinit/completion.h"
#include "lazyinit/explain/explain.h"
#include "support/random.h"
#include "support/stop.h"

#include <string.h>

enum {
    TRIES = 600,
    LAST_ANSWERS = 3,
    MAX_ANSWERS = 400,
    MAX_RUN_STEPS = 20000,
    MAX_LISTED_VALUES = 256
};

/* Compared part by part. */
enum { BY_INVARIANT, BY_PLACE, BY_INNER_PLACE, BY_SIZE, SCORE_PARTS };

typedef struct {
    uint32_t parts[SCORE_PARTS];
} Score;

typedef struct {
    Search *search; /* For its input and its path solver. */
    Random random;
    ValueList answers; /* Of this run, as places among the alternatives. */
    size_t answered;
    ValueList alternatives;
} Climber;

static uint64_t pick(Climber *climber, uint64_t count) {
    /* The first is mostly null, without which few runs would end. */
    if (climber->answered == climber->answers.count)
        PUSH(climber->answers, random_below(&climber->random, 3)
                                   ? random_below(&climber->random, (uint32_t)count)
                                   : 0);
    return climber->answers.items[climber->answered++] % count;
}

static bool bind_link(Search *search, uint32_t slot, Address value) {
    Term guard = input_bind(search->input, slot, value);
    return !guard || path_try(search->path, guard) == ANSWER_YES;
}

static bool answer_link(Climber *climber, uint32_t slot) {
    ValueList *values = &climber->alternatives;
    values->count = 0;
    input_alternatives(climber->search->input, slot, false, values);
    return values->count &&
           bind_link(climber->search, slot, values->items[pick(climber, values->count)]);
}

static bool answer_term(Climber *climber, Term term) {
    Search *search = climber->search;
    ValueList *values = &climber->alternatives;
    values->count = 0;
    if (path_values(search->path, term, MAX_LISTED_VALUES, values) == ANSWER_UNKNOWN ||
        !values->count)
        return false;
    path_fix(search->path, term, values->items[pick(climber, values->count)]);
    return true;
}

static bool answer(Climber *climber, Machine *machine) {
    const Event *event = &machine->event;
    if (climber->answered >= MAX_ANSWERS)
        return false;
    if (event->kind == EVENT_CHOICE)
        machine_choose(
            machine, event->low + (int64_t)pick(climber, (uint64_t)(event->high - event->low) + 1));
    if (event->kind == EVENT_LINK)
        return answer_link(climber, event->slot);
    if (event->kind == EVENT_CONDITION || event->kind == EVENT_VALUE)
        return answer_term(climber, event->term);
    return event->kind == EVENT_CHOICE;
}

/* Binds the unread links that cannot just be null. Returns false if the bounds leave no way. */
static bool close_demanding_links(Climber *climber) {
    const Input *input = climber->search->input;
    for (size_t i = 0; i < input->met.count; i++) {
        const InputObject *object = &input->layout->objects.items[input->met.items[i]];
        for (uint32_t f = 0; f < object->shape->field_count; f++)
            if (input_is_open(input, object->first_slot + f) &&
                link_is_demanding(&object->shape->fields[f]) &&
                !answer_link(climber, object->first_slot + f))
                return false;
    }
    return true;
}

/* Returns whether they accept. */
static bool run_invariants(Climber *climber, Rejection *rejection) {
    Search *search = climber->search;
    RunVariables symbols = {.terms = search->input->layout->terms};
    History history;
    Machine *machine = machine_new(&(MachineOptions){.input = search->input,
                                                     .facts = path_facts(search->path),
                                                     .symbols = &symbols,
                                                     .ignored = search->context->ignored,
                                                     .max_steps = MAX_RUN_STEPS});
    history_start(&history, machine);
    machine_start(machine, search->context->conjunction, NULL);
    do
        machine_run(machine);
    while (answer(climber, machine));
    bool accepts = machine->event.kind == EVENT_RETURN && machine->event.result.bits;
    *rejection = (Rejection){0};
    if (machine->event.kind == EVENT_FAULT && machine->event.fault != FAULT_ASSERTION)
        find_rejecting_fault(&history, rejection);
    else if (machine->event.kind == EVENT_FAULT ||
             (machine->event.kind == EVENT_RETURN && !accepts))
        find_rejection(&history, rejection);
    history_free(&history);
    machine_free(machine);
    run_variables_free(&symbols);
    return accepts;
}

static Score score_of(const Rejection *rejection, const Input *input) {
    Score score = {0};
    const InputSpace *space = input->layout->space;
    for (uint32_t i = 0; i < space->invariants.count; i++)
        if (space->invariants.items[i].function == rejection->judge)
            score.parts[BY_INVARIANT] = i + 1;
    size_t count = rejection->call_count;
    score.parts[BY_PLACE] = count > 0 ? rejection->calls[count - 1].at : 0;
    score.parts[BY_INNER_PLACE] = count > 1 ? rejection->calls[count - 2].at : 0;
    /* A condition that reads no field counts objects. Any other is plainest with few. */
    score.parts[BY_SIZE] =
        rejection->read_count ? UINT32_MAX - input->pool_objects : input->pool_objects;
    return score;
}

static bool is_worse(Score a, Score b) {
    for (size_t i = 0; i < SCORE_PARTS; i++)
        if (a.parts[i] != b.parts[i])
            return a.parts[i] < b.parts[i];
    return false;
}

/* Starts again, with the first `count` answers of the list. */
static void restart(Climber *climber, const ValueList *answers, size_t count) {
    search_stop(climber->search);
    search_start(climber->search, true);
    climber->answers.count = climber->answered = 0;
    for (size_t i = 0; i < count; i++)
        PUSH(climber->answers, answers->items[i]);
}

/* Leaves the best answers in `best`, and returns whether some candidate was accepted. */
static bool climb(Climber *climber, bool needs_pool_object, double deadline, ValueList *best) {
    Score best_score = {0};
    for (size_t tried = 0; tried < TRIES && !stop_reason && clock_seconds() < deadline; tried++) {
        /* Every other try changes only the end, which is how a chain grows. */
        size_t span = tried % 2 || best->count < LAST_ANSWERS ? best->count : LAST_ANSWERS;
        restart(climber, best,
                span ? best->count - 1 - random_below(&climber->random, (uint32_t)span) : 0);
        Rejection rejection;
        bool accepts = run_invariants(climber, &rejection);
        const Input *input = climber->search->input;
        if (!close_demanding_links(climber) || (needs_pool_object && !input->pool_objects))
            continue;
        if (accepts)
            return true;
        Score score = score_of(&rejection, input);
        if (!rejection.judge || is_worse(score, best_score))
            continue;
        best_score = score;
        best->count = 0;
        for (size_t i = 0; i < climber->answered; i++)
            PUSH(*best, climber->answers.items[i]);
    }
    return false;
}

/* Runs the answers again, gives every scalar a value, and explains the run on that whole input. */
static void make_concrete(Climber *climber, const ValueList *answers, Furthest *furthest) {
    restart(climber, answers, answers->count);
    run_invariants(climber, &furthest->rejection);
    if (furthest->rejection.judge && close_demanding_links(climber))
        furthest->input = example_complete(climber->search, NULL);
    if (furthest->input)
        run_invariants(climber, &furthest->rejection);
}

Furthest furthest_candidate(const Program *program, const InputSpace *space, Terms *terms,
                            const Settings *settings, bool needs_pool_object, double deadline) {
    Arena arena = {0};
    Findings findings = {0};
    Layout *layout = layout_new(program, space, terms);
    HeapContext context = findings_context(&findings, layout, settings, &arena);
    Input *input = input_new(layout, UINT32_MAX, context.is_driven);
    Climber climber = {.search = search_new(&context, input, PURPOSE_EXAMPLE),
                       .random = random_from_seed(1)};
    search_start(climber.search, true);
    ValueList best = {0};
    Furthest furthest = {.is_accepted = climb(&climber, needs_pool_object, deadline, &best)};
    if (!furthest.is_accepted)
        make_concrete(&climber, &best, &furthest);
    STACK_FREE(best);
    STACK_FREE(climber.answers);
    STACK_FREE(climber.alternatives);
    search_free(climber.search);
    input_free(input);
    findings_free(&findings);
    layout_free(layout);
    arena_free(&arena);
    return furthest;
}
