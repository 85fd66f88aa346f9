/* A least fixed point. Each open entry's call is run in every way on a subtree of which only the
 * root is known; the calls that it makes on the root's children take their outcomes from the rows
 * found so far. A subtree of n nodes has smaller subtrees, so by induction on n every subtree up to
 * the horizon has a row once a round adds none. The rounds take time polynomial in the number of
 * rows. */
#include "solver/subtrees/tabling.h"

#include "solver/subtrees/sandbox.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"

typedef struct {
    SandboxMark mark;
    size_t first, next; /* In `choices`. Its last is the top while it is the latest fork. */
} TablingFork;

struct Tabling {
    CallTable *table;
    bool is_unbounded;
    Sandbox sandbox;
    SandboxMark start;
    STACK(TablingFork) forks;
    ValueList choices;
    TableEntry *entry; /* The one that is being run. */
    Ports *ports;      /* Its ports. */
    bool has_grown;    /* The table, in this round. */
    uint64_t decisions;
    const char *obstacle;
    const Function *obstructed;
};

static bool is_current(const Tabling *tabling) {
    return tabling->ports->is_skippable && tabling->ports->version == tabling->entry->key.version;
}

static bool rule_out(Tabling *tabling, const char *reason) {
    TRACE("%s is not skipped: %s", tabling->ports->function->name, reason);
    if (!tabling->obstacle) {
        tabling->obstacle = reason;
        tabling->obstructed = tabling->ports->function;
    }
    return tabling->ports->is_skippable = false;
}

/* The input that points nearest below the place, within its object. NO_PORT for a global. */
static uint8_t find_origin(const CallFrame *frame, Address place) {
    uint8_t origin = NO_PORT;
    for (uint8_t port = 0; port < frame->key.count; port++) {
        Address pointer = frame->inputs[port].bits;
        bool is_pointer =
            frame->key.parts[port].kind >= KEY_INPUT || frame->key.parts[port].kind == KEY_NUMBER;
        if (is_pointer && address_object(pointer) == address_object(place) &&
            (origin == NO_PORT || place - pointer < place - frame->inputs[origin].bits))
            origin = port;
    }
    return origin;
}

static bool add_cell(Tabling *tabling, Address place, Port use) {
    const CallFrame *frame = &tabling->sandbox.frame;
    uint8_t origin = find_origin(frame, place);
    if (origin == NO_PORT && address_object(place) >= program_object_count(tabling->table->program))
        return rule_out(tabling, "it uses memory that its arguments do not lead to");
    if (use.size)
        ports_add(tabling->ports,
                  (Port){.kind = use.kind,
                         .origin = origin,
                         .size = use.size,
                         .offset = (int64_t)(place -
                                             (origin == NO_PORT ? 0 : frame->inputs[origin].bits)),
                         .is_read = use.is_read,
                         .is_written = use.is_written,
                         .is_unused = use.is_unused});
    else if (origin == 0 && use.is_written && place == frame->inputs[0].bits &&
             tabling->ports->count == tabling->ports->function->argument_count)
        ports_add_result_cells(tabling->ports);
    else
        tabling->ports->is_skippable = false;
    return !tabling->ports->is_skippable &&
           rule_out(tabling, "it uses too much memory outside its subtree");
}

/* A use with no size is a copy of a whole struct, which only the result may be. */
static bool is_use_of(const Tabling *tabling, unsigned index, Address place, const Port *use) {
    const Port *port = &tabling->ports->items[index];
    const CallFrame *frame = &tabling->sandbox.frame;
    if (port->kind < PORT_CELL)
        return false;
    if (!use->size)
        return use->is_written && port->origin == 0 && place == frame->inputs[0].bits &&
               tabling->ports->function->argument_count > tabling->ports->function->parameter_count;
    return frame->places[index] == place && port->size == use->size;
}

static bool uses_cell(void *context, Address place, Port use) {
    Tabling *tabling = context;
    Sandbox *sandbox = &tabling->sandbox;
    Ports *ports = tabling->ports;
    bool is_known = false;
    for (unsigned i = 0; i < sandbox->frame.key.count; i++) {
        Port *port = &ports->items[i];
        if (!is_use_of(tabling, i, place, &use))
            continue;
        if (sandbox->frame.key.parts[i].kind == KEY_NONE || port->kind != use.kind ||
            port->is_unused != use.is_unused)
            return rule_out(tabling, "it uses memory that is not there, or an lh_set's own bytes");
        is_known = true;
        bool reads = use.is_read && !(sandbox->written >> i & 1);
        ports->version += (reads && !port->is_read) || (use.is_written && !port->is_written);
        port->is_read |= reads;
        port->is_written |= use.is_written;
        sandbox->written |= (uint32_t)use.is_written << i;
    }
    return is_known ? is_current(tabling) : add_cell(tabling, place, use);
}

static void note_fault(Tabling *tabling) {
    tabling->has_grown |= !tabling->entry->may_fault;
    tabling->entry->may_fault = true;
}

static bool makes_call(void *context, const CallFrame *frame, const TableEntry *entry) {
    Tabling *tabling = context;
    for (unsigned i = 0; i < frame->key.count; i++)
        if (frame->key.parts[i].kind == KEY_ANY &&
            sandbox_rules_out_counter(&tabling->sandbox, (Term)frame->inputs[i].bits))
            return false;
    if (entry->may_fault)
        note_fault(tabling);
    return tabling->table->open.count <= tuning.tabling_entries ||
           rule_out(tabling, "it passes too many different values down");
}

/* Returns whether the run goes on. After a fault that may not be the end of an invariant's run, the
 * rows would be incomplete. */
static bool after_fault(Tabling *tabling) {
    Runner *runner = &tabling->sandbox.runner;
    const Event *event = &runner->machine->event;
    if (event->kind == EVENT_FAULT && event->fault == FAULT_OVERFLOW &&
        !runner->machine->state.wraps) {
        machine_wrap(runner->machine);
        return runner->state.overflows = true;
    }
    note_fault(tabling);
    if (event->kind == EVENT_FAULT && event->fault != FAULT_ASSERTION &&
        event->fault != FAULT_NULL_DEREFERENCE && event->fault != FAULT_DIVISION_BY_ZERO &&
        event->fault != FAULT_OVERFLOW)
        rule_out(tabling, "it may leave its arrays, or use an unset value");
    return false;
}

/* Runs to a need, or to an end, which counts as the need to backtrack. */
static void advance(Tabling *tabling) {
    Sandbox *sandbox = &tabling->sandbox;
    Runner *runner = &sandbox->runner;
    while (runner->state.need.kind == NEED_NOTHING && runner_run(runner)) {
        Row row;
        if (runner->machine->state.allocations)
            runner_gives_up(runner, "it allocates");
        else if (runner->machine->event.kind != EVENT_RETURN && after_fault(tabling))
            continue;
        else if (runner->machine->event.kind == EVENT_RETURN &&
                 sandbox_row(sandbox, tabling->entry, &row))
            tabling->has_grown |= table_entry_add(tabling->entry, &row);
        break;
    }
    if (runner->state.need.kind == NEED_NOTHING)
        runner->state.need.kind = NEED_BACKTRACK;
}

static void decide(Tabling *tabling) {
    Runner *runner = &tabling->sandbox.runner;
    size_t first = tabling->choices.count;
    if (runner->state.need.term &&
        sandbox_rules_out_counter(&tabling->sandbox, runner->state.need.term))
        return;
    runner_choices(runner, &tabling->choices);
    if (tabling->choices.count == first) {
        if (runner->state.need.kind != NEED_PLAIN)
            runner->state.need.kind = NEED_BACKTRACK;
        return;
    }
    if (tabling->choices.count == first + 1) {
        tabling->choices.count = first;
    } else {
        PUSH(tabling->forks, (TablingFork){.first = first, .next = first + 1});
        sandbox_mark(&tabling->sandbox, &TOP(tabling->forks).mark);
    }
    runner_take(runner, tabling->choices.items[first]);
}

static void backtrack(Tabling *tabling) {
    TablingFork *fork = &TOP(tabling->forks);
    sandbox_undo(&tabling->sandbox, &fork->mark);
    uint64_t choice = tabling->choices.items[fork->next++];
    if (fork->next == tabling->choices.count)
        tabling->choices.count = POP(tabling->forks).first;
    runner_take(&tabling->sandbox.runner, choice);
}

/* Returns false if the entry's ports are no longer as they were. */
static bool run_entry(Tabling *tabling, TableEntry *entry) {
    const Need *need = &tabling->sandbox.runner.state.need;
    tabling->entry = entry;
    tabling->ports = call_table_ports(tabling->table, entry->key.ports->function);
    tabling->forks.count = tabling->choices.count = 0;
    sandbox_undo(&tabling->sandbox, &tabling->start);
    sandbox_start(&tabling->sandbox, &entry->key);
    while (is_current(tabling) && (need->kind != NEED_BACKTRACK || tabling->forks.count)) {
        if (need->kind == NEED_PLAIN)
            rule_out(tabling, need->reason);
        else if (++tabling->decisions > tuning.tabling_decisions || stop_reason)
            rule_out(tabling, "its results take too many values");
        else if (need->kind == NEED_NOTHING)
            advance(tabling);
        else if (need->kind == NEED_BACKTRACK)
            backtrack(tabling);
        else
            decide(tabling);
    }
    table_entry_regroup(entry);
    return is_current(tabling);
}

/* For every size, the rows must end below the horizon. They may once counts are any number. */
static void widen_or_rule_out(Tabling *tabling) {
    bool has_widened = false;
    FOR_EACH (entry, tabling->table->open) {
        Ports *ports = call_table_ports(tabling->table, (*entry)->key.ports->function);
        for (unsigned port = 0; port < (*entry)->key.count; port++) {
            if (table_entry_is_wide(tabling->table, *entry, port)) {
                ports->items[port].is_widened = ports->items[port].is_no_counter = has_widened =
                    true;
                ports->version++;
            }
        }
    }
    if (!has_widened)
        rule_out(tabling, "its results depend on the size");
}

static bool reach_fixed_point(Tabling *tabling) {
    const CallTable *table = tabling->table;
    do {
        size_t count = table->open.count;
        tabling->has_grown = false;
        for (size_t i = 0; i < table->open.count; i++)
            if (!run_entry(tabling, table->open.items[i]))
                return false;
        tabling->has_grown |= table->open.count > count;
    } while (tabling->has_grown);
    if (!tabling->is_unbounded || !tabling->sandbox.runner.has_run_short)
        return true;
    widen_or_rule_out(tabling);
    return false;
}

void tabling_close(Tabling *tabling) {
    tabling->decisions = tabling->sandbox.runner.has_run_short = 0;
    if (reach_fixed_point(tabling)) {
        FOR_EACH (entry, tabling->table->open)
            TRACE("table %s: %zu rows", (*entry)->key.ports->function->name, (*entry)->rows.count);
        call_table_close(tabling->table);
    } else {
        call_table_drop_open(tabling->table);
    }
}

Tabling *tabling_new(const HeapContext *context, CallTable *table, bool is_unbounded) {
    Tabling *tabling = xcalloc(1, sizeof *tabling);
    tabling->table = table;
    tabling->is_unbounded = is_unbounded;
    sandbox_init(
        &tabling->sandbox, context, table,
        (RunnerHooks){.uses_cell = uses_cell, .makes_call = makes_call, .context = tabling});
    sandbox_mark(&tabling->sandbox, &tabling->start);
    return tabling;
}

void tabling_free(Tabling *tabling) {
    if (!tabling)
        return;
    sandbox_free(&tabling->sandbox);
    STACK_FREE(tabling->forks);
    STACK_FREE(tabling->choices);
    free(tabling);
}

const char *tabling_obstacle(const Tabling *tabling, const Function **function) {
    *function = tabling->obstructed;
    return tabling->obstacle;
}

bool tabling_asked_scope(const Tabling *tabling) {
    return tabling->sandbox.runner.machine->asked_scope;
}
