/* The deciding side of a runner: the choices that each need has, and what taking one does. */
#include "solver/subtrees/runner.h"

#include "machine/run/comparators.h"
#include "machine/run/picks.h"
#include "solver/subtrees/ghosts.h"
#include "solver/subtrees/orders.h"
#include "solver/subtrees/parents.h"
#include "solver/subtrees/shortcuts.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"

enum { MAX_LISTED_VALUES = 256 };

static const char WALKS_ODDLY[] =
    "it walks down the structure in a way that is not one call or round for each subtree";
static const char HAS_ODD_INPUTS[] =
    "its calls read what is partly unset, or leads into their subtree from outside, as the links "
    "of a list through the nodes do";

static bool backtrack(Runner *runner) {
    return runner_needs(runner, (Need){.kind = NEED_BACKTRACK});
}

static bool is_decided(Runner *runner, Answer answer) {
    return answer != ANSWER_UNKNOWN || runner_gives_up(runner, "a condition could not be decided");
}

bool runner_assume(Runner *runner, Term condition) {
    const TermNode *node = term_node(runner->machine->terms, condition);
    if (node->kind == TERM_CONSTANT)
        return node->value || backtrack(runner);
    Answer answer = path_try(runner->path, condition);
    if (answer == ANSWER_YES)
        input_assume(runner->forest->input, condition);
    return is_decided(runner, answer) && (answer == ANSWER_YES || backtrack(runner));
}

bool runner_has_room(Runner *runner, uint32_t node, uint32_t size) {
    uint32_t need = forest_need(runner->forest, node, size);
    if (forest_has_room(runner->forest, need, runner->state.wild_count ? wild_count(runner) : 0))
        return true;
    runner->has_run_short |= need < IMPOSSIBLE;
    return false;
}

bool runner_check_room(Runner *runner) {
    return runner_has_room(runner, NO_OBJECT, 0) || backtrack(runner);
}

static unsigned levels_below_root(const Runner *runner, uint32_t object) {
    unsigned levels = 0;
    if (runner->forest->input->own_link[object] != NO_SLOT)
        for (; object != runner->state.root && object != NO_OBJECT;
             object = forest_parent(runner->forest, object))
            levels++;
    return levels;
}

const char *describe_other_link(const Runner *runner, uint32_t slot) {
    const Layout *layout = runner->forest->input->layout;
    const Slot *link = &layout->slots.items[slot];
    return ARENA_FORMAT(&runner->table->arena, "it follows `%s.%s`, which is not `own`%s",
                        layout->objects.items[link->holder].shape->name, link->field->name,
                        link_leads_to_nodes(layout, link->field)
                            ? ""
                            : "; mark it so if no two links share what it leads to");
}

bool runner_read_link(Runner *runner, uint32_t slot) {
    const Layout *layout = runner->forest->input->layout;
    const Slot *link = &layout->slots.items[slot];
    if (link->field->unsettled)
        return runner_gives_up(runner, "it reads a link that has no domain");
    if (!link->field->is_own &&
        (runner->state.root == NO_OBJECT ? link_leads_to_nodes(layout, link->field)
                                         : link_leads_to_objects(link->field)))
        return !parent_link_is_read(runner, slot) && !shortcut_is_read(runner, slot) &&
               runner_gives_up(runner, describe_other_link(runner, slot));
    if (link->field->is_own && !wilds_come_after(runner, link->holder))
        return false;
    if (runner->role != RUNS_ENTRY && !owned_leaf(layout, link->field) &&
        levels_below_root(runner, link->holder) >= tuning.fringe_depth)
        return runner_needs(
            runner, (Need){.kind = NEED_PLAIN,
                           .obstacle = runner->state.loop_obstacle,
                           .reason = runner->state.has_refused ? HAS_ODD_INPUTS : WALKS_ODDLY});
    return runner_needs(runner, (Need){.kind = NEED_LINK, .slot = slot});
}

typedef struct {
    const Forest *forest;
    Need need; /* For the value of the first. */
    bool has_second;
} CountsIn;

static void note_count(void *context, Term variable) {
    CountsIn *counts = context;
    uint32_t node = forest_counted_node(counts->forest, variable);
    if (node == NO_OBJECT || facts_find(counts->forest->facts, variable))
        return;
    counts->has_second |= counts->need.term && counts->need.term != variable;
    if (!counts->need.term)
        counts->need = (Need){.kind = NEED_COUNT, .term = variable, .node = node};
}

/* Where the invariant weighs one count against another, only their values tell how many nodes the
 * subtrees need. Returns false if it has asked for one. */
static bool leaves_counts_open(Runner *runner, Term condition) {
    Terms *terms = runner->machine->terms;

    CountsIn counts = {.forest = runner->forest};
    if (runner->role == RUNS_UNFOLDING && is_inequality(terms, condition))
        term_visit_variables(terms, condition, note_count, &counts);
    return !counts.has_second || runner_needs(runner, counts.need);
}

bool runner_settle(Runner *runner, Term condition) {
    Term implied;
    if (ghosts_decide(runner->forest, condition, &implied))
        return runner_assume(runner, implied);
    Answer answers[2];
    path_check_both(runner->path, condition, answers);
    if (!is_decided(runner, answers[0]) || !is_decided(runner, answers[1]))
        return false;
    if (answers[0] == answers[1])
        return leaves_counts_open(runner, condition) &&
               runner_needs(runner, (Need){.kind = NEED_CONDITION, .term = condition});
    path_note(runner->path, condition, answers[1] == ANSWER_YES);
    return true;
}

typedef struct {
    const Runner *runner;
    bool shapes_tree;
} Shaping;

static void note_shaping(void *context, Term variable) {
    Shaping *shaping = context;
    const Forest *forest = shaping->runner->forest;
    const Layout *layout = forest->input->layout;
    uint32_t slot = layout_variable_slot(layout, variable), root = shaping->runner->state.root;
    shaping->shapes_tree |=
        forest_counted_node(forest, variable) != NO_OBJECT || ghost_of(forest, variable);
    if (slot == NO_SLOT || root == NO_OBJECT)
        return;
    uint32_t column = slot - layout->objects.items[layout->slots.items[slot].holder].first_slot;
    for (uint32_t at = forest->nodes[root].last_call; at && column < MAX_COLUMNS;
         at = forest_call(forest, at)->previous)
        shaping->shapes_tree |= forest_call(forest, at)->outcome->pinned >> column & 1;
}

bool runner_picks(Runner *runner) {
    Machine *machine = runner->machine;
    Term condition = machine->event.term;
    if (runner->role == RUNS_TABLING || !runner->skips_calls)
        return false;
    bool may_pick = machine_may_pick(machine), may_compare = machine_may_be_comparing(machine);
    if (!may_pick && !may_compare)
        return false;
    Shaping shaping = {runner, false};
    term_visit_variables(machine->terms, condition, note_shaping, &shaping);
    Answer answers[2] = {ANSWER_NO, ANSWER_NO};
    if (!shaping.shapes_tree)
        path_check_both(runner->path, condition, answers);
    return answers[0] == ANSWER_YES && answers[1] == ANSWER_YES &&
           ((may_pick && machine_pick(machine, &runner->table->live_registers)) ||
            (may_compare && runner->state.need.kind == NEED_NOTHING &&
             machine_finish_comparator(machine)) ||
            runner->state.need.kind != NEED_NOTHING);
}

bool runner_run(Runner *runner) {
    Machine *machine = runner->machine;
    const Event *event = &machine->event;
    uint64_t start = machine->work, address_uses = machine->address_uses;
    size_t draws = machine->draws.count, ranked = machine->ranked.count;
    while (machine_run(machine) == EVENT_CONDITION && machine->ranked.count == ranked &&
           (runner_picks(runner) ? runner->state.need.kind == NEED_NOTHING
                                 : runner_settle(runner, event->term)))
        continue;
    runner->count->work += machine->work - start;
    if (machine->ranked.count > ranked || machine->draws.count > draws)
        return runner_gives_up(runner, "it depends on the order of addresses, or draws a value");
    if (machine->address_uses > address_uses)
        return runner_gives_up(runner, "it takes a node's address as a number");
    switch (event->kind) {
    case EVENT_CONDITION:
    case EVENT_WATCHED:
        return false;
    case EVENT_LINK_EQUALS:
        if (!runner->forest->input->layout->slots.items[event->slot].field->is_own &&
            !forest_shortcut(runner->forest, event->slot))
            return !parent_link_is_pinned(runner, event->slot) &&
                   runner_needs(runner, (Need){.kind = NEED_EQUALITY,
                                               .slot = event->slot,
                                               .address = event->address});
        return runner_read_link(runner, event->slot);
    case EVENT_LINK:
        return runner_read_link(runner, event->slot);
    case EVENT_VALUE:
        return runner_needs(runner, (Need){.kind = NEED_TERM, .term = event->term});
    case EVENT_RETURN:
    case EVENT_FAULT:
    case EVENT_DROPPED:
        return true;
    default:
        return runner_gives_up(runner, "it does something that cannot be tabled");
    }
}

/* Whether a larger scope, or the real input behind a sandbox, could have more of them. */
static bool has_more(const Layout *layout, uint32_t shape) {
    const Shape *own = &layout->space->shapes.items[shape];
    return !own->global && (layout->is_owned[shape] || !shape_is_lone(own));
}

static void link_choices(Runner *runner, uint32_t slot, ValueList *choices) {
    Input *input = runner->forest->input;
    const Layout *layout = input->layout;
    const Field *link = layout->slots.items[slot].field;
    size_t kept = choices->count, wanted = 0;
    input_alternatives(input, slot, false, choices);
    for (size_t t = 0; t < link->target_count; t++)
        wanted += link->targets[t].kind == TARGET_SHAPE && has_more(layout, link->targets[t].shape);
    for (size_t i = kept, count = choices->count; i < count; i++) {
        uint32_t object = layout_object_at(layout, choices->items[i]);
        bool is_one_of_many =
                 object != NO_OBJECT && has_more(layout, layout->objects.items[object].shape_index),
             is_fresh = is_one_of_many && input->position[object] == NO_OBJECT;
        wanted -= is_fresh;
        /* While tabling, the objects outside the subtree stand for nodes that have their owners. */
        if (is_fresh || !is_one_of_many || !link->is_own || is_wild(runner, object))
            choices->items[kept++] = choices->items[i];
    }
    choices->count = kept;
    runner->has_run_short |= wanted != 0;
    if (wanted && runner->is_sandboxed)
        runner_gives_up(runner, "it reads too many nodes at once");
}

static void column_choices(Runner *runner, const Need *need, ValueList *choices) {
    const Layout *layout = runner->forest->input->layout;
    uint32_t column = need->slot - layout->objects.items[need->node].first_slot;
    size_t first = choices->count;
    FOR_EACH (row, need->outcome->rows) {
        size_t at = first;
        while (at < choices->count && choices->items[at] != (*row)->columns[column])
            at++;
        if (at == choices->count && forest_row_fits(runner->forest, need->node, *row, NULL))
            PUSH(*choices, (*row)->columns[column]);
    }
}

static const OutcomeList *outcomes_of(const Runner *runner, const TableEntry *entry) {
    return runner->role == RUNS_TABLING ? &entry->exact : &entry->merged;
}

static void outcome_choices(Runner *runner, const Need *need, ValueList *choices) {
    const OutcomeList *outcomes = outcomes_of(runner, need->entry);
    const Key *key = &need->entry->key, *clean = runner->state.clean_key;
    uint32_t too_many = IMPOSSIBLE;
    FOR_EACH (outcome, *outcomes) {
        if (!(result_bit(key, outcome->results) & runner->state.possible_results))
            continue;
        if (outcome->errors && clean && clean->ports == key->ports &&
            clean->version == key->version)
            continue;
        uint32_t size = forest_least_size(runner->forest, need->node, outcome, NULL);
        if (size < too_many && runner_has_room(runner, need->node, size))
            PUSH(*choices, (uint64_t)(outcome - outcomes->items));
        else if (size < too_many)
            too_many = size;
    }
}

void runner_choices(Runner *runner, ValueList *choices) {
    Need need = runner->state.need;
    size_t first = choices->count;
    if (need.kind == NEED_LINK) {
        link_choices(runner, need.slot, choices);
    } else if (need.kind == NEED_SHORTCUT) {
        link_choices(runner, need.slot, choices);
        shortcut_choices(runner, choices, first);
    } else if (need.kind == NEED_PINNED_LINK || need.kind == NEED_PARENT) {
        parent_link_choices(runner, &need, choices);
    } else if (need.kind == NEED_COLUMN) {
        column_choices(runner, &need, choices);
    } else if (need.kind == NEED_OUTCOME) {
        outcome_choices(runner, &need, choices);
    } else if (need.kind == NEED_EQUALITY || need.kind == NEED_CONDITION) {
        PUSH(*choices, true);
        PUSH(*choices, false);
    } else if (path_values(runner->path, need.term, MAX_LISTED_VALUES, choices) == ANSWER_UNKNOWN) {
        runner_gives_up(runner, "a value that must be concrete can be too many");
    }
    if (runner->state.need.kind == NEED_PLAIN)
        choices->count = first;
}

static Value stand_in(Runner *runner, uint32_t node, const Port *port, const Result *result) {
    if (result->kind == RESULT_INNER)
        return (Value){
            forest_add_ghost(runner->forest, node, (uint32_t)result->high, (int64_t)result->low),
            VALUE_TERM};
    if (result->kind != RESULT_RANGE)
        return (Value){0, VALUE_UNSET};
    if (result->low == result->high)
        return concrete(result->low);
    return (Value){forest_variable(runner->forest, 8U * port->size, result->low, result->high),
                   VALUE_TERM};
}

void runner_capture(Runner *runner, CallFrame *frame) {
    Ports *ports = runner->state.called;
    frame_find_subject(frame, runner->forest, runner->machine, ports);
    frame_capture(frame, runner->forest, runner->machine, ports);
}

/* After something new is known of the node's calls or fields. */
static bool reweigh(Runner *runner, uint32_t node) {
    return !forest_reweigh(runner->forest, node) || runner_check_room(runner);
}

static bool meet_demands(Runner *runner, const CallFrame *frame, const Key *key,
                         const Outcome *outcome) {
    for (unsigned port = 0; port < key->count; port++) {
        if (!result_is_demand(&outcome->results[port]))
            continue;
        Term input =
            machine_term(runner->machine, frame->inputs[port], (unsigned)key->parts[port].bits);
        uint64_t value = outcome->results[port].low;
        if (!runner_assume(runner, term_has_value(runner->machine->terms, input, value)))
            return false;
        if (frame->inputs[port].kind == VALUE_TERM)
            path_note(runner->path, input, value);
    }
    return true;
}

bool runner_skip(Runner *runner, const CallFrame *frame, const TableEntry *entry,
                 const Outcome *outcome, bool is_proved) {
    Forest *forest = runner->forest;
    const Ports *ports = entry->key.ports;
    for (unsigned i = 0; i < entry->key.count; i++)
        PUSH(forest->values, frame->inputs[i]);
    for (unsigned i = 0; i < entry->key.count; i++) {
        Value result = stand_in(runner, frame->node, &ports->items[i], &outcome->results[i]);
        PUSH(forest->values, result);
    }
    forest_add_call(forest, (SkippedCall){.entry = entry,
                                          .outcome = outcome,
                                          .node = frame->node,
                                          .is_assumed = runner->state.is_assumed,
                                          .is_proved = is_proved});
    if (!runner->is_sandboxed)
        TRACE("skip %s on a subtree of at least %u", ports->function->name,
              forest_least_size(forest, frame->node, outcome, frame->inputs));
    return reweigh(runner, frame->node) && meet_demands(runner, frame, &entry->key, outcome) &&
           orders_assume(runner, frame, outcome, &TOP(forest->values) + 1 - entry->key.count);
}

static void bind(Runner *runner, uint32_t slot, Address value) {
    Input *input = runner->forest->input;
    const Slot *link = &input->layout->slots.items[slot];
    size_t met = input->met.count;
    if (runner->role == RUNS_ENTRY && layout_target(input->layout, slot, value)->is_sample) {
        runner_gives_up(runner, TAKES_SAMPLE);
        return;
    }
    wild_note(runner, slot, value);
    Term guard = input_bind(input, slot, value);
    if ((!guard || runner_assume(runner, guard)) && reweigh(runner, link->holder) &&
        (input->met.count > met || (link->field->is_own && runner->state.wild_count)))
        runner_check_room(runner);
}

bool runner_fix_column(Runner *runner, uint32_t slot, uint64_t value) {
    const Slot *column = &runner->forest->input->layout->slots.items[slot];
    Term variable = column->variable;
    if (!runner_assume(runner, term_has_value(runner->machine->terms, variable, value)))
        return false;
    path_note(runner->path, variable, value);
    return reweigh(runner, column->holder);
}

void runner_take(Runner *runner, uint64_t choice) {
    Need need = runner->state.need;
    Input *input = runner->forest->input;
    runner->state.need.kind = NEED_NOTHING;
    if (need.kind == NEED_LINK || need.kind == NEED_PINNED_LINK || need.kind == NEED_PARENT) {
        bind(runner, need.slot, choice);
    } else if (need.kind == NEED_SHORTCUT) {
        if (!shortcut_take(runner, need.slot, choice))
            bind(runner, need.slot, choice);
    } else if (need.kind == NEED_EQUALITY && choice) {
        bind(runner, need.slot, need.address);
    } else if (need.kind == NEED_EQUALITY) {
        input_exclude(input, need.slot, need.address);
    } else if (need.kind == NEED_TERM || need.kind == NEED_CONDITION || need.kind == NEED_COUNT) {
        path_fix(runner->path, need.term, choice);
        input_assume_value(input, need.term, choice);
        if (need.kind == NEED_COUNT)
            reweigh(runner, need.node);
        else if (need.kind == NEED_CONDITION && choice)
            shortcut_note_condition(runner, need.term);
    } else if (need.kind == NEED_OUTCOME) {
        CallFrame frame;
        runner_capture(runner, &frame);
        runner_skip(runner, &frame, need.entry, &outcomes_of(runner, need.entry)->items[choice],
                    false);
    } else {
        runner_fix_column(runner, need.slot, choice);
    }
}
