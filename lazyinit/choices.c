/* The feasible choices at a decision. This is where the strategies differ. */
#include "lazyinit/explorer_state.h"
#include "support/tuning.h"

/* A condition's choice is its value, and why the other value is impossible, if it is. */
enum { BY_PATH = 2, BY_INVARIANT = 4 };

enum { MAX_PATH_FORKS = 100000 };

/* LIHYBRID: false only if the invariants reject before they read anything that is open. */
static bool survives_resolved_part(Explorer *explorer, uint32_t slot, Address value) {
    static const Facts no_facts;
    Input *input = explorer->input;
    if (!explorer->hybrid) {
        explorer->hybrid =
            start_invariants(explorer, &no_facts, READS_STOP, explorer->settings.max_steps);
        machine_mark(explorer->hybrid, &explorer->hybrid_start);
    }
    size_t size = input->log.count;
    input_bind(input, slot, value);
    machine_undo(explorer->hybrid, &explorer->hybrid_start);
    EventKind end = machine_run(explorer->hybrid);
    input_undo(input, size);
    explorer->findings->counters.heap.candidates++;
    return end == EVENT_RETURN ? explorer->hybrid->event.result.bits != 0
                               : end != EVENT_FAULT && end != EVENT_DROPPED;
}

static bool is_feasible(Explorer *explorer, Answer answer) {
    if (answer == ANSWER_UNKNOWN)
        add_gap(explorer, unknown_answer_message(false));
    return answer == ANSWER_YES;
}

static bool guard_can_hold(Explorer *explorer, uint32_t slot, Address value) {
    Term guard = layout_guard(explorer->layout, slot, value);
    return !guard || is_feasible(explorer, path_check(explorer->path, guard));
}

static void keep_values(Explorer *explorer, ChoiceList *choices, size_t first,
                        bool (*keeps)(Explorer *explorer, uint32_t slot, Address value)) {
    size_t kept = first;
    for (size_t i = first; i < choices->count; i++)
        if (keeps(explorer, explorer->machine->event.slot, choices->items[i]))
            choices->items[kept++] = choices->items[i];
    choices->count = kept;
}

static void link_choices(Explorer *explorer, ChoiceList *choices) {
    uint32_t slot = explorer->machine->event.slot;
    size_t first = choices->count;
    Pruning pruning = strategy_of(&explorer->settings)->pruning;
    Address plain;
    if (pruning == PRUNE_EXACTLY && heap_plain_link(exact_solver(explorer), slot, &plain))
        PUSH(*choices, plain);
    else
        input_alternatives(explorer->input, slot, false, choices);
    switch (pruning) {
    case PRUNE_EXACTLY:
        heap_filter_link(exact_solver(explorer), slot, choices, first);
        break;
    case PRUNE_SHAPES:
        heap_filter_link(shape_solver(explorer), slot, choices, first);
        break;
    case PRUNE_RESOLVED_PART: {
        Stopwatch stopwatch = stopwatch_start();
        keep_values(explorer, choices, first, survives_resolved_part);
        explorer->findings->counters.heap.seconds += stopwatch_seconds(stopwatch);
        break;
    }
    case PRUNE_NOTHING:
        break;
    }
    if (explorer->layout->has_guards)
        keep_values(explorer, choices, first, guard_can_hold);
    const char *advice = explorer->layout->slots.items[slot].field->advice;
    for (size_t i = first; advice && i < choices->count; i++)
        if (layout_target(explorer->layout, slot, choices->items[i])->is_sample)
            add_gap(explorer, xstrdup(advice));
}

/* `invariants` may be NULL. */
static void add_sides(Explorer *explorer, HeapSolver *invariants, Term condition,
                      ChoiceList *choices) {
    size_t first = choices->count;
    /* A postcondition mostly tests again what the invariant has, which spares the path solver. */
    Answer plain = invariants ? heap_plain_side(invariants, condition) : ANSWER_UNKNOWN;
    if (plain != ANSWER_UNKNOWN) {
        PUSH(*choices, (plain == ANSWER_YES) | BY_INVARIANT);
        return;
    }
    Answer answers[2];
    path_check_both(explorer->path, condition, answers);
    for (unsigned side = 0; side < 2; side++)
        if (is_feasible(explorer, answers[side]))
            PUSH(*choices, side | (answers[!side] == ANSWER_NO ? BY_PATH : 0));
    if (invariants && choices->count == first + 2 &&
        heap_filter_term(invariants, condition, choices, first) && choices->count == first + 1)
        TOP(*choices) |= BY_INVARIANT;
}

bool explorer_has_one_outcome(void *context, Term test, bool *outcome) {
    Explorer *explorer = context;
    if (!has_invariants_to_ask(explorer))
        return false;
    ChoiceList *sides = &explorer->sides;
    size_t size = explorer->input->log.count;
    sides->count = 0;
    add_sides(explorer, begin_whole_queries(explorer), test, sides);
    input_undo(explorer->input, size);
    *outcome = sides->count && sides->items[0] & 1;
    return sides->count == 1 && sides->items[0] & (BY_PATH | BY_INVARIANT);
}

static void condition_choices(Explorer *explorer, ChoiceList *choices) {
    const Event *event = &explorer->machine->event;
    size_t first = choices->count;
    if (explorer->input->log.count > MAX_PATH_FORKS) {
        add_gap(explorer, many_forks_message("a path", MAX_PATH_FORKS));
        return;
    }
    add_sides(explorer, prunes_exactly(explorer) ? exact_solver(explorer) : NULL, event->term,
              choices);
    if (choices->count != first + 2 || event->role == ROLE_BRANCH || event->role == ROLE_OTHER)
        return;
    /* A failing check comes first, to be found at once. A false assumption leads nowhere. */
    choices->items[first] = event->is_negated;
    choices->items[first + 1] = !event->is_negated;
    if (event->role == ROLE_REQUIRED)
        choices->items[first] = choices->items[--choices->count];
}

bool explorer_has_many_values(void *context, Term term, size_t many, Range *range) {
    Explorer *explorer = context;
    if (!path_has_many_values(explorer->path, term, many, range))
        return false;
    ValueList values = {0};
    size_t size = explorer->input->log.count;
    bool are_few = prunes_exactly(explorer) &&
                   heap_term_values(begin_whole_queries(explorer), term, many, &values);
    input_undo(explorer->input, size);
    STACK_FREE(values);
    return !are_few;
}

/* The invariants may allow few values where the type allows many. */
static void value_choices(Explorer *explorer, ChoiceList *choices) {
    Term term = explorer->machine->event.term;
    size_t first = choices->count;
    HeapSolver *invariants = prunes_exactly(explorer) ? exact_solver(explorer) : NULL;
    if (path_values(explorer->path, term, invariants ? tuning.filtered_values : MAX_TERM_VALUES,
                    choices) == ANSWER_YES) {
        if (invariants)
            heap_filter_term(invariants, term, choices, first);
    } else if (!invariants || stop_reason ||
               !heap_term_values(invariants, term, MAX_TERM_VALUES, choices)) {
        choices->count = first;
        add_gap(explorer, unknown_answer_message(true));
    }
}

void explorer_choices(Explorer *explorer, ChoiceList *choices) {
    const Event *event = &explorer->machine->event;
    if (explorer->subtrees && subtrees_are_deciding(explorer->subtrees))
        choices_of_subtrees(explorer, choices);
    else if (event->kind == EVENT_LINK)
        link_choices(explorer, choices);
    else if (event->kind == EVENT_CONDITION)
        condition_choices(explorer, choices);
    else if (event->kind == EVENT_VALUE)
        value_choices(explorer, choices);
    else
        for (int64_t value = event->low; value <= event->high; value++)
            PUSH(*choices, (Choice)value);
}

static void take_side(Explorer *explorer, Choice choice) {
    Machine *machine = explorer->machine;
    const Event *event = &machine->event;
    bool value = choice & 1;
    if (choice & BY_PATH)
        path_note(explorer->path, event->term, value);
    else
        path_fix(explorer->path, event->term, value);
    /* What the invariants imply must not be given back to them as a premise. */
    if (!(choice & (BY_PATH | BY_INVARIANT))) {
        input_assume_value(explorer->input, event->term, value);
        rounds_note_fork(&explorer->rounds, machine, value);
    } else if (explorer->context.part && choice & BY_INVARIANT) {
        PUSH(explorer->implied_by_part, term_has_value(machine->terms, event->term, value));
    }
    if (event->role == ROLE_BRANCH)
        machine_branch_on_condition(machine, value);
}

void explorer_take(Explorer *explorer, Choice choice) {
    const Event *event = &explorer->machine->event;
    explorer->rounds.state.decisions++;
    if (explorer->subtrees && subtrees_are_deciding(explorer->subtrees)) {
        subtrees_take(explorer->subtrees, choice);
    } else if (event->kind == EVENT_LINK) {
        Term guard = input_bind(explorer->input, event->slot, choice);
        if (guard)
            path_fix(explorer->path, guard, true);
    } else if (event->kind == EVENT_CONDITION) {
        take_side(explorer, choice);
    } else if (event->kind == EVENT_VALUE) {
        path_fix(explorer->path, event->term, choice);
        input_assume_value(explorer->input, event->term, choice);
        if (explorer->hard_premises.count && explorer->stage.phase == PHASE_ENTRY &&
            term_node(explorer->layout->terms, event->term)->kind == TERM_VARIABLE)
            assume_hard_premises(explorer);
    } else {
        rounds_note_choice(&explorer->rounds, explorer->machine);
        machine_choose(explorer->machine, (int64_t)choice);
    }
}
