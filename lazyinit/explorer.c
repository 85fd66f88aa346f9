/* Runs a path from decision to decision, and backtracks. */
#include "lazyinit/explorer_state.h"
#include "machine/run/old_state.h"

Explorer *explorer_new(const Program *program, const InputSpace *space, Terms *terms,
                       const Settings *settings, uint32_t max_pool_objects, Coverage coverage,
                       Findings *findings) {
    assert(!input_space_is_empty(space));
    Explorer *explorer = xcalloc(1, sizeof *explorer);
    *explorer = (Explorer){
        .settings = *settings,
        .findings = findings,
        .layout = layout_new(program, space, terms),
        .path = path_solver_new(terms, settings->path_mode, &findings->counters.path),
        .symbols = {.terms = terms},
        .invariant_symbols = {.terms = terms},
    };
    explorer->context = findings_context(findings, explorer->layout, settings, &explorer->arena);
    explorer->input = input_new(explorer->layout, max_pool_objects, explorer->context.is_driven);
    rounds_init(&explorer->rounds, program, &explorer->settings, findings, &explorer->arena);

    explorer->machine = machine_new(&(MachineOptions){
        .input = explorer->input,
        .facts = path_facts(explorer->path),
        .ignored = settings->ignored,
        .max_steps = settings->max_steps,
        .coverage = coverage,
        .bounds = &findings->bounds,
        .any_layout = settings->any_layout,
        .breakpoints = explorer->rounds.breakpoints,
        .on_output = settings->on_output,
        .has_many_values = settings->keeps_values_open ? explorer_has_many_values : NULL,
        .has_one_outcome = settings->keeps_values_open ? explorer_has_one_outcome : NULL,
        .context = explorer,
    });
    if (settings->skipping && prunes_exactly(explorer) &&
        uses(&explorer->context, TECHNIQUE_SUBTREES) && subtrees_apply(explorer->layout))
        explorer->subtrees =
            subtrees_new(&explorer->context, explorer->machine, explorer->path, settings->skipping);
    /* Those who must meet each path once, or again by its choices, have no patience set. */
    if (settings->patience && !explorer->subtrees)
        explorer->rounds.closing = (Closing){.machine = explorer->machine, .path = explorer->path};
    return explorer;
}

void explorer_free(Explorer *explorer) {
    subtrees_free(explorer->subtrees);
    STACK_FREE(explorer->subtree_marks);
    heap_solver_free(explorer->shapes);
    heap_solver_free(explorer->exact);
    heap_solver_free(explorer->whole);
    search_free(explorer->examples);
    part_free(explorer->context.part);
    STACK_FREE(explorer->implied_by_part);
    machine_free(explorer->hybrid);
    machine_free(explorer->machine);
    reach_free(&explorer->reach);
    rounds_free(&explorer->rounds);
    STACK_FREE(explorer->checkpoints);
    STACK_FREE(explorer->hard_premises);
    STACK_FREE(explorer->sides);
    run_variables_free(&explorer->symbols);
    run_variables_free(&explorer->invariant_symbols);
    path_solver_free(explorer->path);
    input_free(explorer->input);
    layout_free(explorer->layout);
    arena_free(&explorer->arena);
    free(explorer);
}

HeapSolver *exact_solver(Explorer *explorer) {
    if (!explorer->exact)
        explorer->exact = heap_solver_new(&explorer->context, explorer->input, SOLVE_EXACTLY);
    return explorer->exact;
}

HeapSolver *shape_solver(Explorer *explorer) {
    if (!explorer->shapes)
        explorer->shapes = heap_solver_new(
            &explorer->context, explorer->input,
            strategy_of(&explorer->settings)->caches_shapes ? SOLVE_SHAPES_CACHED : SOLVE_SHAPES);
    return explorer->shapes;
}

Machine *start_invariants(Explorer *explorer, const Facts *facts, ReadMode reads, uint64_t steps) {
    Machine *machine = machine_new(&(MachineOptions){.input = explorer->input,
                                                     .facts = facts,
                                                     .symbols = &explorer->invariant_symbols,
                                                     .reads = reads,
                                                     .bounds = &explorer->findings->bounds,
                                                     .any_layout = explorer->settings.any_layout,
                                                     .ignored = explorer->settings.ignored,
                                                     .max_steps = steps});
    machine_start(machine, explorer->context.conjunction, NULL);
    return machine;
}

void explorer_share(Explorer *explorer) {
    heap_solver_share(explorer->exact);
    heap_solver_share(explorer->shapes);
    heap_solver_share(explorer->whole);
}

void explorer_watch_index(Explorer *explorer, IndexWatcher watcher) {
    explorer->context.index_watcher = explorer->whole_context.index_watcher = watcher;
}

void add_gap(Explorer *explorer, char *message) {
    remarks_add(&explorer->findings->gaps,
                stop_reason ? (Location){0} : machine_location(explorer->machine), message);
}

static bool is_valid(void *explorer) {
    return heap_check(exact_solver(explorer)) == ANSWER_YES;
}

static bool uses_pools(void *explorer) {
    return ((Explorer *)explorer)->input->pool_objects && is_valid(explorer);
}

/* The table of calls leads to a small input at once, however large the scope. */
static bool unfolds_to(Explorer *explorer, bool (*passes)(void *explorer)) {
    return explorer->subtrees && subtrees_find_input(explorer->subtrees, passes, explorer);
}

Answer explorer_has_inputs(Explorer *explorer) {
    if (!explorer->has_asked)
        explorer->has_inputs =
            unfolds_to(explorer, is_valid) ? ANSWER_YES : heap_check(exact_solver(explorer));
    explorer->has_asked = true;
    return explorer->has_inputs;
}

Answer explorer_uses_pools(Explorer *explorer) {
    return unfolds_to(explorer, uses_pools) ? ANSWER_YES
                                            : heap_check_pools_used(exact_solver(explorer));
}

bool explorer_asked_scope(const Explorer *explorer) {
    return explorer->machine->asked_scope || subtrees_asked_scope(explorer->subtrees) ||
           heap_solver_asked_scope(explorer->shapes) || heap_solver_asked_scope(explorer->exact);
}

Stage start_next_call(const Explorer *explorer, Machine *machine, Stage stage) {
    const InputSpace *space = explorer->layout->space;
    Value arguments[MAX_PARAMETERS + 1] = {0};
    for (size_t i = 0; i < space->shapes.items[0].field_count; i++)
        arguments[i] = layout_mark(explorer->layout, (uint32_t)i) == MARK_OLD
                           ? concrete(old_address(explorer->layout, arguments[i - 1].bits))
                           : explorer->input->values[i];
    if (stage.phase == PHASE_DRIVER)
        arguments[0] = stage.driven = machine->event.result;
    else
        machine_begin(machine);
    stage.phase =
        explorer->context.is_driven && stage.phase != PHASE_DRIVER ? PHASE_DRIVER : PHASE_ENTRY;
    if (stage.phase == PHASE_DRIVER)
        machine_start(machine, space->driver, arguments);
    else
        machine_start_entry(machine, space->entry, arguments);
    return stage;
}

/* Returns false if all the pointer parameters have values. */
static bool read_open_argument(Explorer *explorer) {
    for (uint32_t slot = 0; slot < explorer->layout->space->shapes.items[0].field_count; slot++) {
        if (input_is_open(explorer->input, slot)) {
            machine_read_link(explorer->machine, slot);
            return true;
        }
    }
    return false;
}

static Step step_of_event(Explorer *explorer) {
    Machine *machine = explorer->machine;
    bool is_in_invariant = explorer->stage.phase == PHASE_INVARIANT;
    switch (machine->event.kind) {

    case EVENT_RETURN:
    case EVENT_EXIT:
        return is_in_invariant ? STEP_DROPPED : STEP_FINISHED;
    case EVENT_FAULT:
        if (is_in_invariant)
            note_rejection(&explorer->findings->notes, machine);
        return is_in_invariant ? STEP_DROPPED : STEP_FAULT;
    case EVENT_DROPPED:
    case EVENT_BREAKPOINT:
        return STEP_DROPPED;
    case EVENT_UNSUPPORTED:
    case EVENT_STOPPED:
        return STEP_INCOMPLETE;
    default:
        return STEP_DECISION;
    }
}

/* Stops at a breakpoint only if the path is cut there. */
static EventKind run_within_rounds(Explorer *explorer) {
    Machine *machine = explorer->machine;
    while (machine_run(machine) == EVENT_BREAKPOINT &&
           (machine_judges_input(machine) || rounds_allow(&explorer->rounds, machine)))
        machine_pass_breakpoint(machine);
    return machine->event.kind;
}

static Step run_machine(Explorer *explorer) {
    if (explorer->rounds.state.is_postponed)
        return STEP_DROPPED;
    Machine *machine = explorer->machine;
    Stage *stage = &explorer->stage;
    if (stage->phase == PHASE_ARGUMENTS) {
        if (!explorer->subtrees && explorer_has_inputs(explorer) != ANSWER_YES)
            return STEP_DROPPED;
        if (read_open_argument(explorer))
            return step_of_event(explorer);
        if (strategy_of(&explorer->settings)->runs_invariants_first) {
            stage->phase = PHASE_INVARIANT;
            machine_start(machine, explorer->context.conjunction, NULL);
        } else {
            if (explorer->settings.assumes_premises && has_invariants_to_ask(explorer))
                assume_premises(explorer);
            *stage = start_next_call(explorer, machine, *stage);
        }
    }
    for (;;) {
        bool is_in_invariant = stage->phase == PHASE_INVARIANT;
        machine_set_draws(machine,
                          is_in_invariant ? &explorer->invariant_symbols : &explorer->symbols,
                          explorer->settings.allocations_may_fail && !is_in_invariant &&
                              !stage->allocations_succeed);
        if (run_within_rounds(explorer) != EVENT_RETURN || stage->phase == PHASE_ENTRY ||
            (is_in_invariant && !machine->event.result.bits))
            return step_of_event(explorer);
        *stage = start_next_call(explorer, machine, *stage);
    }
}

Step explorer_run(Explorer *explorer) {
    if (!explorer->subtrees)
        return run_machine(explorer);
    const Event *event = &explorer->machine->event;
    Step step;
    while (!subtrees_come_first(explorer, &step)) {
        step = run_machine(explorer);
        if (step == STEP_DECISION && event->kind == EVENT_LINK)
            subtrees_read_link(explorer->subtrees, event->slot);
        else if (step != STEP_DECISION || !(event->kind == EVENT_WATCHED ||
                                            (event->kind == EVENT_CONDITION &&
                                             subtrees_settle(explorer->subtrees, event->term))))
            break;
    }
    return step;
}

bool explorer_skips_calls(const Explorer *explorer) {
    return explorer->subtrees;
}

bool explorer_has_given_up(const Explorer *explorer) {
    return explorer->subtrees && explorer->findings->gaps.count && !stop_reason;
}

ExplorerMark explorer_mark(Explorer *explorer) {
    if (explorer->subtrees) {
        STACK_RESERVE(explorer->subtree_marks, explorer->checkpoints.count + 1);
        subtrees_mark(explorer->subtrees,
                      &explorer->subtree_marks.items[explorer->checkpoints.count]);
    }
    STACK_RESERVE(explorer->checkpoints, explorer->checkpoints.count + 1);
    Checkpoint *checkpoint = &explorer->checkpoints.items[explorer->checkpoints.count];
    checkpoint->stage = explorer->stage;
    checkpoint->rounds = explorer->rounds.state;

    checkpoint->path = path_mark(explorer->path);
    checkpoint->log = explorer->input->log.count;
    checkpoint->implied_by_part = explorer->implied_by_part.count;
    machine_mark_decision(explorer->machine, &checkpoint->machine);
    return (ExplorerMark){explorer->checkpoints.count++};
}

void explorer_undo(Explorer *explorer, ExplorerMark mark) {
    assert(mark.index < explorer->checkpoints.count);
    explorer->checkpoints.count = mark.index + 1;
    const Checkpoint *checkpoint = &TOP(explorer->checkpoints);
    explorer->stage = checkpoint->stage;
    rounds_undo(&explorer->rounds, checkpoint->rounds);
    if (explorer->subtrees)
        subtrees_undo(explorer->subtrees, &explorer->subtree_marks.items[mark.index]);

    machine_undo_decision(explorer->machine, &checkpoint->machine);
    path_undo(explorer->path, checkpoint->path);
    input_undo(explorer->input, checkpoint->log);
    explorer->implied_by_part.count = checkpoint->implied_by_part;
}

void explorer_release(Explorer *explorer, ExplorerMark mark) {
    explorer->checkpoints.count = mark.index;
}

Machine *explorer_machine(Explorer *explorer) {
    return explorer->machine;
}

PathSolver *explorer_path_solver(Explorer *explorer) {
    return explorer->path;
}
