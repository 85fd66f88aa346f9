/* The watcher's side of a runner. */
#include "solver/subtrees/runner.h"

#include "support/tuning.h"

static Watch watch_if(bool goes_on) {
    return goes_on ? WATCH_PASS : WATCH_WAIT;
}

bool runner_visit(Runner *runner, uint32_t node) {
    Forest *forest = runner->forest;
    if (node == NO_OBJECT || forest->nodes[node].is_visited)
        return true;
    if (!runner_visit(runner, forest_parent(forest, node)))
        return false;
    if (forest_pending_call(forest, node))
        return runner_needs(runner, (Need){.kind = NEED_UNFOLDING, .node = node});
    forest_change(forest, node)->is_visited = true;
    return true;
}

static bool pins_column(const Forest *forest, const SkippedCall *call, unsigned column) {
    FOR_EACH (row, call->outcome->rows)
        if (!((*row)->pinned >> column & 1) && forest_row_fits(forest, call->node, *row))
            return false;
    return true;
}

/* Decides each scalar of the node that has been read and that a pending call pins. So the reader
 * learns a child's height or colour without unfolding the child. */
static bool settle_columns(Runner *runner, uint32_t node) {
    const Forest *forest = runner->forest;
    const Layout *layout = forest->input->layout;
    const TreeNode *state = &forest->nodes[node];
    for (uint32_t rest = state->read_fields; rest; rest &= rest - 1) {
        unsigned column = (unsigned)__builtin_ctz(rest);
        uint32_t slot = layout->objects.items[node].first_slot + column;
        if (facts_find(forest->facts, layout->slots.items[slot].variable))
            continue;
        for (uint32_t at = state->last_call; at != state->last_unfolded;
             at = forest_call(forest, at)->previous) {
            const SkippedCall *call = forest_call(forest, at);
            bool stays_open =
                runner->role != RUNS_TABLING && call->entry->wide_columns >> column & 1;
            if (!stays_open && pins_column(forest, call, column))
                return runner_needs(runner, (Need){.kind = NEED_COLUMN,
                                                   .slot = slot,
                                                   .node = node,
                                                   .outcome = call->outcome});
        }
    }
    return true;
}

/* A bit for each column that the bytes overlap. Sets `has_others` if they overlap other fields. */
static uint32_t columns_at(const Shape *shape, Address address, uint64_t size, bool *has_others) {
    uint64_t low = 8 * (uint64_t)address_offset(address), high = low + 8 * size;
    uint32_t columns = 0;
    for (size_t f = 0; f < shape->field_count && shape->fields[f].bit_offset < high; f++) {
        const Field *field = &shape->fields[f];
        if (field->bit_offset + field->bit_width <= low)
            continue;
        if (field->is_link || f >= MAX_COLUMNS)
            *has_others = true;
        else
            columns |= 1U << f;
    }
    return columns;
}

static bool read_columns(Runner *runner, uint32_t node, uint32_t columns) {
    if (columns & ~runner->forest->nodes[node].read_fields)
        forest_change(runner->forest, node)->read_fields |= columns;
    return settle_columns(runner, node);
}

/* Whether unfolding the node would tell little more of these scalars. */
static bool are_known_enough(const Forest *forest, uint32_t node, uint32_t columns) {
    const Layout *layout = forest->input->layout;
    for (uint32_t at = forest->nodes[node].last_call; at; at = forest_call(forest, at)->previous)
        columns &= ~forest_call(forest, at)->entry->wide_columns;
    for (; columns; columns &= columns - 1) {
        Term variable =
            layout->slots
                .items[layout->objects.items[node].first_slot + (uint32_t)__builtin_ctz(columns)]
                .variable;
        const TermNode *domain = term_node(layout->terms, variable);
        if (!facts_find(forest->facts, variable) &&
            domain->most - domain->least >= tuning.listed_results)
            return false;
    }
    return true;
}

static bool entry_accesses(Runner *runner, uint32_t node, Address address, uint64_t size,
                           bool is_write) {
    Forest *forest = runner->forest;
    if (is_write) {
        if (!runner_visit(runner, node))
            return false;
        for (; node != NO_OBJECT && !forest->nodes[node].is_changed;
             node = forest_parent(forest, node))
            forest_change(forest, node)->is_changed = true;
        return true;
    }
    if (forest->nodes[node].is_visited)
        return true;
    bool has_others = false;
    uint32_t columns =
        columns_at(forest->input->layout->objects.items[node].shape, address, size, &has_others);
    if (has_others)
        return runner_visit(runner, node);
    return runner_visit(runner, forest_parent(forest, node)) &&
           read_columns(runner, node, columns) &&
           (are_known_enough(forest, node, columns) || runner_visit(runner, node));
}

static bool is_inside(const Runner *runner, uint32_t node) {
    return node != NO_OBJECT && (runner->state.root == NO_OBJECT ||
                                 forest_is_within(runner->forest, node, runner->state.root));
}

/* Not a constant, and not made by the call that is being tabled. */
static bool is_outside_memory(const Runner *runner, Address address) {
    const Machine *machine = runner->machine;
    uint32_t number = address_object(address);
    return runner->role == RUNS_TABLING && number < machine->state.first_object &&
           machine->memory.objects.items[number].kind != OBJECT_CONSTANT &&
           !is_inside(runner, forest_node_at(runner->forest, address));
}

static Watch on_access(void *context, Address address, uint64_t size, bool is_write) {
    Runner *runner = context;
    const Layout *layout = runner->forest->input->layout;
    uint32_t node = forest_node_at(runner->forest, address);
    if (runner->role == RUNS_ENTRY)
        return watch_if(node == NO_OBJECT || entry_accesses(runner, node, address, size, is_write));
    if (is_write && layout_object_at(layout, address) != NO_OBJECT)
        return watch_if(runner_gives_up(runner, "it writes to the input"));
    if (is_inside(runner, node))
        return watch_if(read_columns(
            runner, node,
            columns_at(layout->objects.items[node].shape, address, size, &(bool){false})));
    Port use = {.kind = PORT_CELL,
                .size = size > 8 ? 0 : (uint8_t)size,
                .is_read = !is_write,
                .is_written = is_write};
    return watch_if(!is_outside_memory(runner, address) ||
                    runner->hooks.uses_cell(runner->hooks.context, address, use));
}

static Watch on_set_add(void *context, Address set, Value member) {
    Runner *runner = context;
    const Forest *forest = runner->forest;
    if (member.kind == VALUE_LINK)
        return watch_if(runner_read_link(runner, (uint32_t)member.bits));
    uint32_t node = member.kind == VALUE_CONCRETE ? forest_node_at(forest, member.bits) : NO_OBJECT;
    if (member.kind == VALUE_TERM ||
        (node != NO_OBJECT &&
         set_may_cover(forest, runner->machine, set, forest_parent(forest, node))))
        return watch_if(runner_gives_up(
            runner, "an lh_set is asked about a node that a skipped call may have added"));
    if (!is_outside_memory(runner, set))
        return on_access(context, set, 16, true);
    if (!is_inside(runner, node) || member.bits != node_address(forest, node))
        return watch_if(
            runner_gives_up(runner, "it adds to an lh_set what is not a node of its subtree"));
    bool is_unused = !program_function(runner->table->program, "lh_set_size");
    return watch_if(runner->hooks.uses_cell(
                        runner->hooks.context, set,
                        (Port){.kind = PORT_SET, .size = 8, .is_read = true, .is_written = true}) &&
                    runner->hooks.uses_cell(runner->hooks.context, set + 8,
                                            (Port){.kind = PORT_CELL,
                                                   .size = 8,
                                                   .is_read = !is_unused,
                                                   .is_written = true,
                                                   .is_unused = is_unused}));
}

static Watch on_opaque(void *context, Term pointer, int64_t offset, unsigned size, Value *loaded) {
    Runner *runner = context;
    Forest *forest = runner->forest;
    const Ghost *ghost = forest_ghost_at(forest, pointer, &offset);
    if (!ghost || facts_find(forest->facts, ghost->variable))
        return WATCH_PASS;
    if (!loaded)
        return watch_if(
            runner->role == RUNS_ENTRY
                ? runner_visit(runner, ghost->owner)
                : runner_gives_up(runner, "it copies or changes a node that a skipped call found"));
    Term field = forest_load_ghost(forest, ghost->variable, offset, size);
    *loaded = machine_settle(runner->machine, (Value){field, VALUE_TERM});
    return WATCH_DONE;
}

/* Tells the tabling of the caller which of its own cells the skipped call reads, or has written. */
static bool uses_cells(Runner *runner, const CallFrame *frame, const Outcome *applied) {
    for (unsigned i = 0; runner->role == RUNS_TABLING && i < frame->key.count; i++) {
        Port use = frame->key.ports->items[i];
        if (use.kind < PORT_CELL || !frame->places[i] ||
            !is_outside_memory(runner, frame->places[i]))
            continue;
        use.is_read &= !applied;
        use.is_written = applied && applied->results[i].kind != RESULT_KEPT;
        if (!runner->hooks.uses_cell(runner->hooks.context, frame->places[i], use))
            return false;
    }
    return true;
}

static Watch repeat_call(Runner *runner, const CallFrame *frame, const SkippedCall *call,
                         Value results[2]) {
    /* The invariants go on past an overflow, where the entry would fail. */
    if (runner->role == RUNS_ENTRY && call->outcome->overflows && !call->is_proved)
        return watch_if(
            runner_gives_up(runner, "the table cannot rule out an overflow in this call"));
    if (!settle_columns(runner, frame->node) || !uses_cells(runner, frame, call->outcome))
        return WATCH_WAIT;
    runner->state.callee_results |= result_bit(&call->entry->key, call->outcome->results);
    runner->state.overflows |= call->outcome->overflows;
    runner->count->gain += runner->role != RUNS_TABLING;
    frame_apply(frame, runner->forest, runner->machine, call, results);
    return WATCH_DONE;
}

/* The entry's own calls are skipped only where the table shows that nothing can go wrong in them.
 */
static bool is_harmless(const TableEntry *entry) {
    FOR_EACH (outcome, entry->merged)
        for (unsigned i = 0; i < entry->key.count; i++)
            if (outcome->overflows || (outcome->results[i].kind == RESULT_INNER &&
                                       entry->key.ports->items[i].kind == PORT_RESULT))
                return false;
    return !entry->may_fault;
}

static Watch call_on_subtree(Runner *runner, CallFrame *frame, const Ports *ports,
                             Value results[2]) {
    const Forest *forest = runner->forest;
    Capture capture = ports->is_skippable ? frame_capture(frame, forest, runner->machine, ports)
                                          : CAPTURE_REFUSED;
    if (capture != CAPTURE_DONE)
        return watch_if(capture == CAPTURE_REFUSED || runner_read_link(runner, frame->open_link));
    if (!uses_cells(runner, frame, NULL))
        return WATCH_WAIT;
    uint32_t assumed = NO_CALL;
    for (uint32_t at = forest->nodes[frame->node].last_call; at;
         at = forest_call(forest, at)->previous) {
        const SkippedCall *call = forest_call(forest, at);
        if (call->entry->key.ports != ports)
            continue;
        if (frame_repeats(frame, forest, runner->machine, call) &&
            (runner->role != RUNS_TABLING ||
             runner->hooks.makes_call(runner->hooks.context, frame, call->entry)))
            return repeat_call(runner, frame, call, results);
        assumed = call->is_assumed ? at : assumed;
    }
    /* A new result would be unrelated to what is known of the subtree. */
    if (runner->role == RUNS_ENTRY && !assumed && forest->nodes[frame->node].is_visited)
        return WATCH_PASS;
    const TableEntry *entry = call_table_entry(runner->table, &frame->key);
    if (runner->role == RUNS_TABLING) {
        if (!runner->hooks.makes_call(runner->hooks.context, frame, entry))
            return WATCH_WAIT;
    } else if (!entry->is_closed) {
        runner->hooks.close_table(runner->hooks.context);
        return call_on_subtree(runner, frame, ports, results);
    }
    if (runner->role == RUNS_ENTRY && assumed)
        return watch_if(
            forest_call(forest, assumed)->entry->key.version != entry->key.version ||
            runner_needs(runner, (Need){.kind = NEED_PROOF, .call = assumed, .entry = entry}));
    if (runner->role == RUNS_ENTRY && !is_harmless(entry))
        return WATCH_PASS;
    return watch_if(
        runner_needs(runner, (Need){.kind = NEED_OUTCOME, .node = frame->node, .entry = entry}));
}

static Watch on_call(void *context, const Function *callee, Value results[2]) {
    Runner *runner = context;
    Forest *forest = runner->forest;
    Ports *ports = runner->skips_calls && !runner->state.enters_call
                       ? call_table_ports(runner->table, callee)
                       : NULL;
    runner->state.enters_call = false;
    if (!ports || !ports->is_skippable)
        return WATCH_PASS;
    CallFrame frame;
    Capture capture = frame_find_subject(&frame, forest, runner->machine, ports);
    if (capture != CAPTURE_DONE)
        return watch_if(capture == CAPTURE_REFUSED || runner_read_link(runner, frame.open_link));
    if (forest->nodes[frame.node].is_changed && runner->role == RUNS_ENTRY)
        return WATCH_PASS;
    if (frame.node == runner->state.root || !is_inside(runner, frame.node))
        return WATCH_PASS;
    if (runner->role == RUNS_ENTRY && !runner_visit(runner, forest_parent(forest, frame.node)))
        return WATCH_WAIT;
    Watch watch = call_on_subtree(runner, &frame, ports, results);
    if (watch == WATCH_PASS)
        runner->state.callee_results = UINT64_MAX;
    return watch;
}

void runner_init(Runner *runner) {
    runner->watcher = (Watcher){on_call, on_access, on_set_add, on_opaque, runner};
    machine_set_watcher(runner->machine, &runner->watcher);
    runner->skips_calls = true;
    runner->state = (RunnerState){.root = NO_OBJECT, .possible_results = UINT64_MAX};
}
