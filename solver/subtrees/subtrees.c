#include "solver/subtrees/count_bounds.h"
#include "solver/subtrees/errors.h"
#include "solver/subtrees/ghosts.h"
#include "solver/subtrees/members.h"
#include "solver/subtrees/shortcuts.h"
#include "solver/subtrees/subtrees_state.h"
#include "support/tuning.h"

bool subtrees_apply(const Layout *layout) {
    const InputSpace *space = layout->space;
    bool applies = layout->has_own_links;
    for (size_t s = 0; s < space->shapes.count; s++)
        applies &= !layout->is_owned[s] || space->shapes.items[s].pool != NO_POOL;
    for (uint32_t slot = 0; slot < space->shapes.items[0].field_count; slot++)
        applies &= layout_mark(layout, slot) != MARK_ALIAS;
    return applies;
}

static void close_table(void *context) {
    Subtrees *subtrees = context;
    if (!subtrees->tabling)
        subtrees->tabling = tabling_new(subtrees->context, &subtrees->table);
    tabling_close(subtrees->tabling);
    if (subtrees->is_shard && call_table_is_revised(&subtrees->table)) {
        subtrees->is_revised = true;
        remarks_add(subtrees->context->gaps, (Location){0},
                    xstrdup("the table of calls has changed"));
    }
}

static uint32_t least_size(void *context, const CallFrame *frame, const TableEntry *entry,
                           const Outcome *outcome) {
    Subtrees *subtrees = context;
    return tuples_least_size_with(subtrees->tuples, &subtrees->entry, frame, entry, outcome);
}

Subtrees *subtrees_new(const HeapContext *context, Machine *entry, PathSolver *path,
                       Skipping skipping) {
    const Layout *layout = context->layout;
    Input *input = entry->options.input;
    assert(skipping != SKIP_NOTHING && subtrees_apply(layout));
    bool is_unbounded = skipping == SKIP_AT_EVERY_SIZE;
    Subtrees *subtrees = xcalloc(1, sizeof *subtrees);
    *subtrees = (Subtrees){.context = context,

                           .draws = {.terms = layout->terms},
                           .state = {.probed = NO_OBJECT}};
    uint32_t room = input_space_room_for(layout->space, layout->is_owned),
             most = room < input->max_pool_objects ? room : input->max_pool_objects;
    call_table_init(&subtrees->table, layout,
                    most > tuning.least_horizon && !is_unbounded ? most
                                                                 : (uint32_t)tuning.least_horizon);
    subtrees->table.is_unbounded = is_unbounded;
    subtrees->table.coverage = entry->options.coverage;
    /* Where trees are small, listing them is soon cheaper than a table that does not end. */
    subtrees->table.max_decisions =
        is_unbounded ? tuning.every_size_decisions
                     : tuning.tabling_decisions + tuning.tabling_decisions_per_pair * most * most;
    forest_init(&subtrees->forest, input, path_facts(path), is_unbounded ? IMPOSSIBLE : room);
    if (is_unbounded)
        subtrees->forest.counter_limit = UINT64_MAX;
    subtrees->entry = subtrees->unfolder = (Runner){
        .hooks = {.close_table = close_table, .least_size = least_size, .context = subtrees},
        .table = &subtrees->table,
        .forest = &subtrees->forest,
        .path = path,
        .count = count_of(context, TECHNIQUE_SUBTREES)};
    subtrees->entry.role = RUNS_ENTRY;
    subtrees->unfolder.role = RUNS_UNFOLDING;

    subtrees->unfolder.machine = machine_new(&(MachineOptions){.input = input,
                                                               .facts = path_facts(path),
                                                               .symbols = &subtrees->draws,
                                                               .reads = READS_DEFER,
                                                               .ignored = context->ignored,
                                                               .max_steps = MAX_UNFOLDING_STEPS,
                                                               .coverage = entry->options.coverage,
                                                               .bounds = context->bounds,
                                                               .runs_fragments = true,
                                                               .judges_input = true});
    subtrees->entry.machine = entry;
    runner_init(&subtrees->entry);
    runner_init(&subtrees->unfolder);
    subtrees->entry.skips_calls = skipping != SKIP_IN_INVARIANTS;
    subtrees->tuples = tuples_new(context, &subtrees->table, subtrees->entry.hooks);
    errors_survey(context, &subtrees->table, subtrees->entry.hooks);
    subtrees->is_shard = skipping == SKIP_IN_SHARD;
    return subtrees;
}

void subtrees_free(Subtrees *subtrees) {
    if (!subtrees)
        return;
    machine_free(subtrees->unfolder.machine);
    tuples_free(subtrees->tuples);
    tabling_free(subtrees->tabling);
    call_table_free(&subtrees->table);
    forest_free(&subtrees->forest);
    run_variables_free(&subtrees->draws);
    STACK_FREE(subtrees->unfoldings);
    free(subtrees);
}

static Runner *active_runner(const Subtrees *subtrees) {
    return (Runner *)(subtrees->state.is_unfolding ? &subtrees->unfolder : &subtrees->entry);
}

static Unfolding *next_unfolding(Subtrees *subtrees) {
    STACK_RESERVE(subtrees->unfoldings, subtrees->state.unfoldings + 1);
    subtrees->state.is_unfolding = true;
    return &subtrees->unfoldings.items[subtrees->state.unfoldings++];
}

/* Returns false when all members have their places. */
static bool next_member(Subtrees *subtrees) {
    const Input *input = subtrees->forest.input;
    SubtreesState *state = &subtrees->state;
    for (; state->member < input->layout->space->shapes.items[0].field_count; state->member++)
        if (layout_mark(input->layout, state->member) == MARK_MEMBER &&
            input_is_open(input, state->member))
            return true;
    return false;
}

static bool has_met_child(const Forest *forest, uint32_t node) {
    const InputObject *object = &forest->input->layout->objects.items[node];
    for (uint32_t f = 0; f < object->shape->field_count; f++)
        if (forest_child(forest, object->first_slot + f) != NO_OBJECT)
            return true;
    return false;
}

/* The entry's own calls come first, since a failure that no input has mostly hangs on one of them.
 * Then nodes below which something is known. Then depth first, so that few counts are open at once.
 */
static uint32_t node_to_unfold(const Forest *forest) {
    uint32_t latest = NO_OBJECT, known = NO_OBJECT;
    for (uint32_t number = (uint32_t)forest->calls.count; number; number--) {
        const SkippedCall *call = forest_call(forest, number);
        if (call->is_proved || number <= forest->nodes[call->node].last_unfolded)
            continue;
        if (!call->is_assumed)
            return call->node;
        latest = latest == NO_OBJECT ? call->node : latest;
        known = has_met_child(forest, call->node) ? call->node : known;
    }
    return known == NO_OBJECT ? latest : known;
}

/* Returns whether the node needs more room than was known. */
static bool weigh(Subtrees *subtrees, uint32_t node) {
    Forest *forest = &subtrees->forest;
    return tuples_equate_counts(subtrees->tuples, &subtrees->entry, node) &&
           forest_raise_least(forest, node,
                              tuples_least_size(subtrees->tuples, &subtrees->entry, node));
}

/* Once all calls on a node, or the invariants, are unfolded, the tuples below it are whole. */
static void weigh_children(Subtrees *subtrees, uint32_t node) {
    const Forest *forest = &subtrees->forest;
    if (node != NO_OBJECT && forest_pending_call(forest, node))
        return;
    bool has_grown = false;
    FOR_EACH (met, forest->input->met) {
        if (forest->input->own_link[*met] == NO_SLOT || forest_parent(forest, *met) != node)
            continue;
        has_grown |= weigh(subtrees, *met);
        if (subtrees->state.unfolds_all &&
            !counts_bound_at(subtrees->tuples, &subtrees->entry, *met))
            return;
    }
    if (has_grown)
        runner_check_room(&subtrees->entry);
}

/* With no need pending, starts the next thing to do. Returns false if there is none. */
static bool go_on(Subtrees *subtrees) {
    SubtreesState *state = &subtrees->state;
    if (state->is_unfolding) {
        state->is_unfolding = !runner_run(&subtrees->unfolder) ||
                              !unfolding_end(&subtrees->unfoldings.items[state->unfoldings - 1],
                                             &subtrees->unfolder, subtrees->context->notes);
        if (!state->is_unfolding && subtrees->unfolder.state.root == NO_OBJECT &&
            subtrees->entry.skips_calls)
            shortcuts_place(&subtrees->forest, subtrees->entry.machine);
        if (!state->is_unfolding)
            weigh_children(subtrees, subtrees->unfolder.state.root);
    } else if (state->stage == STAGE_START) {
        state->stage = STAGE_MEMBERS;
        state->reached = NO_OBJECT;
        unfolding_start_invariants(next_unfolding(subtrees), &subtrees->unfolder,
                                   subtrees->context->conjunction);
    } else if (state->stage == STAGE_MEMBERS) {
        if (next_member(subtrees))
            state->is_placing =
                member_prepare_step(&subtrees->entry, state->member, state->reached);
        else
            state->stage = STAGE_ENTRY;
    } else {
        uint32_t node = state->unfolds_all ? node_to_unfold(&subtrees->forest) : state->probed;
        if (node == NO_OBJECT || subtrees->forest.nodes[node].is_visited)
            return false;
        runner_visit(&subtrees->entry, node);
    }
    return true;
}

SubtreesStep subtrees_run(Subtrees *subtrees) {
    while (!subtrees->state.is_placing) {
        Runner *runner = active_runner(subtrees);
        Need *need = &runner->state.need;
        if (subtrees->is_revised)
            runner_gives_up(runner, "the table of calls has changed");
        if (need->kind == NEED_UNFOLDING) {
            need->kind = NEED_NOTHING;
            unfolding_start(next_unfolding(subtrees), &subtrees->unfolder,
                            forest_pending_call(&subtrees->forest, need->node));
        } else if (need->kind == NEED_PROOF) {
            try_proof(subtrees);
        } else if (need->kind == NEED_BACKTRACK) {
            return SUBTREES_DROPPED;
        } else if (need->kind != NEED_NOTHING) {
            return need->kind == NEED_PLAIN ? SUBTREES_GAVE_UP : SUBTREES_DECISION;
        } else if (!go_on(subtrees)) {
            return SUBTREES_READY;
        }
    }
    return SUBTREES_DECISION;
}

bool subtrees_are_deciding(const Subtrees *subtrees) {
    return subtrees->state.is_placing || active_runner(subtrees)->state.need.kind != NEED_NOTHING;
}

const Machine *subtrees_machine(const Subtrees *subtrees) {
    return active_runner(subtrees)->machine;
}

bool subtrees_choices(Subtrees *subtrees, ValueList *choices) {
    Runner *runner = active_runner(subtrees);
    if (subtrees->state.is_placing)
        member_choices(&subtrees->forest, subtrees->state.member, subtrees->state.reached, choices);
    else
        runner_choices(runner, choices);
    if (subtrees->table.is_unbounded &&
        (runner->has_run_short || ++subtrees->decisions > tuning.every_size_decisions))
        runner_gives_up(runner, "it needs more objects than the pools have");
    return runner->state.need.kind != NEED_PLAIN;
}

void subtrees_take(Subtrees *subtrees, uint64_t choice) {
    SubtreesState *state = &subtrees->state;
    Runner *runner = active_runner(subtrees);
    Need need = runner->state.need;
    if (state->is_placing) {
        state->reached = member_take(&subtrees->forest, state->member, choice);
        state->is_placing = false;
        return;
    }
    runner_take(runner, choice);
    if (runner->role == RUNS_ENTRY && (need.kind == NEED_COLUMN || need.kind == NEED_OUTCOME) &&
        runner->state.need.kind == NEED_NOTHING && weigh(subtrees, need.node))
        runner_check_room(runner);
}

void subtrees_read_link(Subtrees *subtrees, uint32_t slot) {
    runner_read_link(&subtrees->entry, slot);
}

bool subtrees_settle(Subtrees *subtrees, Term condition) {
    Term implied;
    if (!ghosts_decide(&subtrees->forest, condition, &implied))
        return runner_picks(&subtrees->entry);
    runner_assume(&subtrees->entry, implied);
    return true;
}

bool subtrees_keep_target(const Subtrees *subtrees, uint32_t slot) {
    return subtrees && (shortcut_is_within_tree(&subtrees->forest, slot) ||
                        shortcut_is_kept(&subtrees->forest, slot, subtrees->entry.machine));
}

Remark subtrees_obstacle(const Subtrees *subtrees) {
    const Runner *runner = active_runner(subtrees);
    uint32_t loose = loose_shortcut(&subtrees->forest);
    const Obstacle *obstacle = runner->state.need.obstacle;
    if (obstacle)
        return (Remark){xformat(obstacle->is_loop ? "a loop in `%s` cannot be skipped: %s"
                                                  : "calls of `%s` cannot be skipped: %s",
                                obstacle->function->name, obstacle->reason),
                        obstacle->location};
    return (Remark){xformat("no call is skipped, because of this line: %s",
                            loose != NO_SLOT && runner->machine->event.kind != EVENT_RETURN
                                ? describe_other_link(runner, loose)
                                : runner->state.need.reason),
                    machine_location(runner->machine)};
}

bool subtrees_give(const Subtrees *subtrees, Term variable) {
    for (size_t i = 0; subtrees && i < subtrees->forest.values.count; i++)
        if (subtrees->forest.values.items[i].kind == VALUE_TERM &&
            subtrees->forest.values.items[i].bits == variable)
            return true;
    return false;
}

bool subtrees_asked_scope(const Subtrees *subtrees) {
    return subtrees &&
           (subtrees->unfolder.machine->asked_scope || tuples_asked_scope(subtrees->tuples) ||
            (subtrees->tabling && tabling_asked_scope(subtrees->tabling)));
}

void subtrees_mark(Subtrees *subtrees, SubtreesMark *mark) {
    mark->state = subtrees->state;
    mark->entry = subtrees->entry.state;
    mark->unfolder = subtrees->unfolder.state;
    mark->forest = forest_mark(&subtrees->forest);
    machine_mark(subtrees->unfolder.machine, &mark->machine);
}

void subtrees_undo(Subtrees *subtrees, const SubtreesMark *mark) {
    subtrees->state = mark->state;
    subtrees->entry.state = mark->entry;
    subtrees->unfolder.state = mark->unfolder;
    forest_undo(&subtrees->forest, mark->forest);
    machine_undo(subtrees->unfolder.machine, &mark->machine);
}

void mark_whole(Subtrees *subtrees, WholeMark *mark) {
    subtrees_mark(subtrees, &mark->subtrees);
    machine_mark(subtrees->entry.machine, &mark->machine);
    mark->path = path_mark(subtrees->entry.path);
    mark->log = subtrees->forest.input->log.count;
}

void undo_whole(Subtrees *subtrees, const WholeMark *mark) {
    subtrees_undo(subtrees, &mark->subtrees);
    machine_undo(subtrees->entry.machine, &mark->machine);
    path_undo(subtrees->entry.path, mark->path);
    input_undo(subtrees->forest.input, mark->log);
}
