#include "analyses/sequences/caller.h"

#include "support/stop.h"

/* One call being made: first the invariants that are assumed of its arguments, then itself. */
typedef struct {
    Caller *caller;
    Call call;
    CallEnd *on_end;
    void *context;
} Attempt;

void caller_init(Caller *caller, const Library *library, Terms *terms, const Settings *settings,
                 Coverage coverage, Findings *findings) {
    Settings own = *settings;
    own.strategy = STRATEGY_IFREPOK; /* There is no input, so there is nothing to prune. */
    if (!own.rounds)
        own.rounds =
            (uint64_t)(library->space->scope > DEFAULT_ARGUMENT_SCOPE ? library->space->scope
                                                                      : DEFAULT_ARGUMENT_SCOPE);
    Explorer *explorer =
        explorer_new(library->program, library->space, terms, &own, UINT32_MAX, coverage, findings);
    *caller = (Caller){.library = library,
                       .findings = findings,
                       .explorer = explorer,
                       .machine = explorer_machine(explorer),
                       .path = explorer_path_solver(explorer),
                       .makers = argument_makers_new(library, terms)};
    caller->matcher = matcher_new(caller->machine, caller->path);
    if (library->home &&
        !machine_new_block(caller->machine, library->home->size, true, &caller->home))
        out_of_memory();
    caller->root = explorer_mark(explorer);
}

void caller_free(Caller *caller) {
    argument_makers_free(caller->makers, caller->library->operations.count);
    matcher_free(caller->matcher);
    explorer_free(caller->explorer);
    reach_free(&caller->reach);
    STACK_FREE(caller->route);
    STACK_FREE(caller->turns);
    STACK_FREE(caller->choices);
}

void caller_look(Caller *caller) {
    caller->form =
        matcher_look(caller->matcher, (StateView){caller->home, .context = caller->baseline});
}

size_t caller_pick(Caller *caller, Odometer *odometer, size_t count) {
    if (!caller->guide && odometer->next == odometer->picks.count) {
        PUSH(odometer->picks, 0);
        PUSH(odometer->counts, count);
    }
    uint64_t pick = caller->guide ? *caller->guide++ : odometer->picks.items[odometer->next++];
    PUSH(caller->route, pick);
    return pick;
}

/* Returns false after the last. */
static bool advance(Odometer *odometer) {
    while (odometer->picks.count && ++TOP(odometer->picks) == TOP(odometer->counts))
        odometer->counts.count = --odometer->picks.count;
    odometer->next = 0;
    return odometer->picks.count;
}

bool caller_assume(Caller *caller, Term condition) {
    caller->measured |= measured_widths(caller->machine->terms, condition);
    return explorer_assume(caller->explorer, condition);
}

static bool asks_about_term(const Caller *caller) {
    EventKind kind = caller->machine->event.kind;
    return kind == EVENT_CONDITION || kind == EVENT_VALUE;
}

static void take(Caller *caller, Choice choice) {
    if (!caller->guide || !asks_about_term(caller))
        PUSH(caller->route, choice);
    explorer_take(caller->explorer, choice);
}

/* Takes the first of the feasible choices. Returns false if there is none. */
static bool take_first(Caller *caller) {
    ChoiceList *choices = &caller->choices;
    size_t first = choices->count;
    if (asks_about_term(caller))
        caller->measured |= measured_widths(caller->machine->terms, caller->machine->event.term);
    explorer_timed_choices(caller->explorer, choices);
    bool has_any = choices->count > first && !stop_reason;
    if (has_any && choices->count > first + 1 && !caller->guide)
        PUSH(caller->turns,
             (Turn){explorer_mark(caller->explorer), first, first + 1, caller->route.count});
    else
        choices->count = first;
    if (has_any)
        take(caller, choices->items[first]);
    return has_any;
}

static Step run_to_end(Caller *caller) {
    Step step;
    while ((step = explorer_run(caller->explorer)) == STEP_DECISION) {
        if (caller->guide && !(caller->is_concrete && asks_about_term(caller)))
            take(caller, *caller->guide++);
        else if (!take_first(caller))
            return STEP_DROPPED;
    }
    return step;
}

static void take_next(Caller *caller) {
    Turn *turn = &TOP(caller->turns);
    explorer_undo(caller->explorer, turn->mark);
    caller->route.count = turn->route;
    take(caller, caller->choices.items[turn->next++]);
    if (turn->next == caller->choices.count) {
        explorer_release(caller->explorer, turn->mark);
        caller->choices.count = POP(caller->turns).first;
    }
}

static const Invariant *assumption_of(const Call *call, size_t index) {
    const InputSpace *space = call->operation->space;
    return space && index < space->invariants.count ? &space->invariants.items[index] : NULL;
}

static void start_assumption(const Attempt *attempt, const Invariant *invariant) {
    const Call *call = &attempt->call;
    Value arguments[MAX_PARAMETERS] = {0};
    for (size_t i = 0; i < invariant->function->parameter_count; i++)
        FOR_EACH (object, call->objects)
            if (object->shape ==
                &call->operation->space->shapes.items[invariant->arguments[i].shape])
                arguments[i] =
                    call->values.items[object->first_value + invariant->arguments[i].field];
    explorer_call(attempt->caller->explorer, invariant->function, arguments, true);
}

/* Runs the assumption with that number or, after the last, the operation. */
static void run_paths(const Attempt *attempt, size_t stage) {
    Caller *caller = attempt->caller;
    const Call *call = &attempt->call;
    const Invariant *assumption = assumption_of(call, stage);
    if (assumption)
        start_assumption(attempt, assumption);
    else
        explorer_call(caller->explorer, call->operation->function, call->values.items,
                      call->operation->role == CALL_INVARIANT);
    size_t turns = caller->turns.count, choices = caller->choices.count;
    for (;; take_next(caller)) {
        Step step = run_to_end(caller);
        explorer_sample_time(caller->explorer);
        if (!assumption || step == STEP_INCOMPLETE)
            attempt->on_end(attempt->context, call, conclude_call(caller, call, step));
        else if (caller->machine->event.kind == EVENT_RETURN && step == STEP_FINISHED &&
                 assume_answer(caller, assumption->function, true))
            run_paths(attempt, stage + 1);
        if (caller->turns.count == turns || caller->is_over || stop_reason)
            break;
    }
    caller->turns.count = turns;
    caller->choices.count = choices;
}

static void make_call(Attempt *attempt, Odometer *odometer) {
    Caller *caller = attempt->caller;
    PUSH(caller->route, (uint64_t)(attempt->call.operation - caller->library->operations.items));
    if (make_arguments(caller, &attempt->call, odometer))
        run_paths(attempt, 0);
}

static void attempt_free(Attempt *attempt) {
    STACK_FREE(attempt->call.objects);
    STACK_FREE(attempt->call.values);
}

void caller_try(Caller *caller, const Operation *operation, CallEnd *on_end, void *context) {
    assert(!caller->guide);
    Attempt attempt = {caller, {.operation = operation}, on_end, context};
    Odometer odometer = {0};
    ExplorerMark start = explorer_mark(caller->explorer);
    size_t route = caller->route.count;
    do {
        make_call(&attempt, &odometer);
        explorer_undo(caller->explorer, start);
        caller->route.count = route;
    } while (!caller->is_over && !stop_reason && advance(&odometer));
    explorer_release(caller->explorer, start);
    STACK_FREE(odometer.picks);
    STACK_FREE(odometer.counts);
    attempt_free(&attempt);
}

const uint64_t *caller_follow(Caller *caller, const uint64_t *route, CallEnd *on_end,
                              void *context) {
    Attempt attempt = {
        caller, {.operation = &caller->library->operations.items[*route]}, on_end, context};
    caller->guide = route + 1;
    make_call(&attempt, NULL);
    attempt_free(&attempt);
    route = caller->guide;
    caller->guide = NULL;
    return route;
}
