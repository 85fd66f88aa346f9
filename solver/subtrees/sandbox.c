#include "solver/subtrees/sandbox.h"

#include "solver/subtrees/orders.h"
#include "support/tuning.h"

enum { SANDBOX_NODES = 96 }; /* A call that reads more at once is not skipped. */

/* The last shape's one object has a link for each port, through which objects are met. */
static void copy_space(InputSpace *space, const Layout *original) {
    *space = *original->space;
    space->arena = (Arena){0};
    size_t count = space->shapes.count++;
    Shape *shapes = space->shapes.items = arena_new(&space->arena, count + 1, sizeof *shapes);
    for (size_t s = 0; s < count; s++) {
        shapes[s] = original->space->shapes.items[s];
        if (s && !shapes[s].global)
            shapes[s].count = original->is_owned[s]  ? SANDBOX_NODES
                              : shapes[s].count == 1 ? 2
                                                     : MAX_PORTS;
    }
    space->pools.items =
        arena_copy(&space->arena, space->pools.items, space->pools.count, sizeof(Pool));
    FOR_EACH (pool, space->pools)
        pool->size = UINT32_MAX;
    Field *links = arena_new(&space->arena, MAX_PORTS + 1, sizeof *links);
    for (unsigned i = 0; i <= MAX_PORTS; i++)
        links[i] = (Field){.name = "",
                           .bit_offset = 64 * i,
                           .bit_width = 64,
                           .is_link = true,
                           .is_own = i == MAX_PORTS};
    shapes[count] = (Shape){.name = "",
                            .size = 8 * (MAX_PORTS + 1),
                            .fields = links,
                            .field_count = MAX_PORTS + 1,
                            .count = 1,
                            .pool = NO_POOL};
}

void sandbox_init(Sandbox *sandbox, const HeapContext *context, CallTable *table,
                  RunnerHooks hooks) {
    Terms *terms = context->layout->terms;
    *sandbox =
        (Sandbox){.path = path_solver_new(terms, context->path_mode, context->path_statistics),
                  .draws = {.terms = terms},
                  .inputs = {.terms = terms}};
    copy_space(&sandbox->space, context->layout);
    sandbox->layout = layout_new(table->program, &sandbox->space, terms);
    sandbox->input = input_new(sandbox->layout, UINT32_MAX, false);
    forest_init(&sandbox->forest, sandbox->input, path_facts(sandbox->path), table->horizon);
    sandbox->forest.counter_limit = 2 * (uint64_t)MAX_COUNTER + MAX_COUNTER_STEP;
    sandbox->runner = (Runner){.role = RUNS_TABLING,
                               .hooks = hooks,
                               .table = table,
                               .forest = &sandbox->forest,
                               .path = sandbox->path,
                               .count = count_of(context, TECHNIQUE_SUBTREES)};

    sandbox->runner.machine = machine_new(&(MachineOptions){.input = sandbox->input,
                                                            .facts = path_facts(sandbox->path),
                                                            .symbols = &sandbox->draws,
                                                            .reads = READS_DEFER,
                                                            .ignored = context->ignored,
                                                            .max_steps = MAX_UNFOLDING_STEPS,
                                                            .bounds = context->bounds,
                                                            .runs_fragments = true});
    runner_init(&sandbox->runner);
}

void sandbox_free(Sandbox *sandbox) {
    machine_free(sandbox->runner.machine);
    forest_free(&sandbox->forest);
    input_free(sandbox->input);
    layout_free(sandbox->layout);
    path_solver_free(sandbox->path);
    run_variables_free(&sandbox->draws);
    run_variables_free(&sandbox->inputs);
    arena_free(&sandbox->space.arena);
}

void sandbox_mark(Sandbox *sandbox, SandboxMark *mark) {
    machine_mark(sandbox->runner.machine, &mark->machine);
    mark->path = path_mark(sandbox->path);
    mark->log = sandbox->input->log.count;
    mark->forest = forest_mark(&sandbox->forest);
    mark->runner = sandbox->runner.state;
    mark->written = sandbox->written;
}

void sandbox_undo(Sandbox *sandbox, const SandboxMark *mark) {
    machine_undo(sandbox->runner.machine, &mark->machine);
    path_undo(sandbox->path, mark->path);
    input_undo(sandbox->input, mark->log);
    forest_undo(&sandbox->forest, mark->forest);
    sandbox->runner.state = mark->runner;
    sandbox->written = mark->written;
}

static Address meet_object(Sandbox *sandbox, const Key *key, unsigned port) {
    const Layout *layout = sandbox->layout;
    uint32_t shape = key->parts[port].shape,
             object = layout->first_object[shape] + sandbox->input->met_count[shape];
    Address address = layout->objects.items[object].address;
    bool is_subject = port == key->ports->subject;
    input_bind(sandbox->input, TOP(layout->objects).first_slot + (is_subject ? MAX_PORTS : port),
               address + (is_subject ? key->link_offset : 0));
    if (is_subject)
        sandbox->frame.node = sandbox->runner.state.root = object;
    return address;
}

static Value general_input(Sandbox *sandbox, const Key *key, unsigned port) {
    const KeyPart *part = &key->parts[port];
    Term *variable = &sandbox->variables[port];
    *variable = 0;
    switch (part->kind) {
    case KEY_NUMBER:
        return concrete(part->bits);
    case KEY_INPUT:
        return concrete(part->bits + (part->object == port
                                          ? meet_object(sandbox, key, port)
                                          : sandbox->frame.inputs[part->object].bits -
                                                key->parts[part->object].bits));
    case KEY_ANY:
        *variable = run_variables_draw(&sandbox->inputs, port, (unsigned)part->bits,
                                       (Range){0, width_mask((unsigned)part->bits), 1});
        break;
    case KEY_COUNTER:
        *variable = run_variables_draw(&sandbox->inputs, port, 8U * key->ports->items[port].size,
                                       (Range){0, 2 * (uint64_t)MAX_COUNTER, 1});
        break;
    case KEY_GHOST:
        *variable = forest_add_ghost(&sandbox->forest, NO_OBJECT);
        break;
    default:
        return (Value){0, VALUE_UNSET};
    }
    return (Value){*variable, VALUE_TERM};
}

void sandbox_start(Sandbox *sandbox, const Key *key) {
    sandbox->frame.key = *key;
    for (unsigned port = 0; port < key->count; port++)
        sandbox->frame.inputs[port] = general_input(sandbox, key, port);
    frame_start(&sandbox->frame, &sandbox->forest, sandbox->runner.machine, NULL);
}

static Ports *own_ports(Sandbox *sandbox) {
    return call_table_ports(sandbox->runner.table, sandbox->frame.key.ports->function);
}

static void rule_out_if_counter(void *context, Term variable) {
    Sandbox *sandbox = context;
    for (unsigned port = 0; port < sandbox->frame.key.count; port++) {
        if (sandbox->variables[port] == variable &&
            sandbox->frame.key.parts[port].kind == KEY_COUNTER) {
            own_ports(sandbox)->items[port].is_no_counter = true;
            own_ports(sandbox)->version++;
        }
    }
}

bool sandbox_rules_out_counter(Sandbox *sandbox, Term term) {
    term_visit_variables(sandbox->layout->terms, term, rule_out_if_counter, sandbox);
    return own_ports(sandbox)->version != sandbox->frame.key.version;
}

/* The term less one addend `variable`, or 0 if it has none. */
static Term term_without_addend(Terms *terms, Term term, Term variable) {
    TermNode node = *term_node(terms, term);
    if (term == variable)
        return term_constant(terms, node.width, 0);
    if (node.kind != TERM_BINARY || node.op != OP_ADD || node.size == UINT8_MAX)
        return 0;
    Term left = term_without_addend(terms, node.a, variable),
         right = left ? node.b : term_without_addend(terms, node.b, variable);
    return right ? term_binary(terms, OP_ADD, left ? left : node.a, right) : 0;
}

static bool describe_pointer(Sandbox *sandbox, Address address, Result *result) {
    const CallFrame *frame = &sandbox->frame;
    for (unsigned port = 0; port < frame->key.count; port++) {
        if (port != frame->key.ports->subject && frame->key.parts[port].kind >= KEY_INPUT &&
            address_object(frame->inputs[port].bits) == address_object(address)) {
            *result = (Result){RESULT_RANGE, port, address - frame->inputs[port].bits,
                               address - frame->inputs[port].bits};
            return true;
        }
    }
    result->kind = RESULT_INNER;
    return forest_node_at(&sandbox->forest, address) != NO_OBJECT ||
           runner_gives_up(&sandbox->runner, "it gives a pointer to memory of its own");
}

static bool describe_term(Sandbox *sandbox, Term term, Result *result) {
    Runner *runner = &sandbox->runner;
    Terms *terms = sandbox->layout->terms;
    const Ghost *ghost = forest_ghost_at(&sandbox->forest, term, &(int64_t){0});
    if (ghost && ghost->owner != NO_OBJECT) {
        result->kind = RESULT_INNER;
        return true;
    }
    for (unsigned port = 0; port < sandbox->frame.key.count && result->base == NO_PORT; port++) {
        Term rest = sandbox->variables[port]
                        ? term_without_addend(terms, term, sandbox->variables[port])
                        : 0;
        if (rest) {
            result->base = port;
            term = rest;
        }
    }
    if (sandbox_rules_out_counter(sandbox, term))
        return false;
    Value value = machine_settle(runner->machine, (Value){term, VALUE_TERM});
    if (value.kind == VALUE_CONCRETE) {
        result->low = result->high = value.bits;
        return true;
    }
    ValueList values = {0};
    bool is_listed =
        path_values(sandbox->path, term, tuning.listed_results, &values) != ANSWER_UNKNOWN;
    STACK_FREE(values);

    result->high = width_mask(term_node(terms, term)->width);
    return !is_listed || runner_needs(runner, (Need){.kind = NEED_TERM, .term = term});
}

static bool describe_result(Sandbox *sandbox, unsigned index, Result *result, Value *output) {
    Runner *runner = &sandbox->runner;
    const Port *port = &sandbox->frame.key.ports->items[index];
    Result any = {RESULT_RANGE, NO_PORT, 0, size_mask(port->size)};
    if (!frame_output(&sandbox->frame, &sandbox->forest, runner->machine, index, output))
        return runner_gives_up(
            runner, "it gives a link that it has not read, or a value that is partly unset");
    Value value = *output;
    *result = (Result){value.kind == VALUE_UNSET ? RESULT_UNSET : RESULT_RANGE, NO_PORT, 0, 0};
    if (port->is_unused || (port->is_widened && value.kind != VALUE_UNSET)) {
        *result = any;
        return true;
    }
    if (value.kind == VALUE_TERM)
        return describe_term(sandbox, machine_term(runner->machine, value, 8U * port->size),
                             result);
    if (value.kind == VALUE_CONCRETE && !is_plain_number(runner->machine, value.bits))
        return describe_pointer(sandbox, value.bits, result);
    result->low = result->high = value.bits;
    return true;
}

static void describe_root(Sandbox *sandbox, Row *row) {
    uint32_t root = sandbox->frame.node;
    const Slot *slots =
        &sandbox->layout->slots.items[sandbox->layout->objects.items[root].first_slot];
    ValueList values = {0};
    for (uint32_t rest = sandbox->forest.nodes[root].read_fields; rest; rest &= rest - 1) {
        unsigned column = (unsigned)__builtin_ctz(rest);
        values.count = 0;
        if (path_values(sandbox->path, slots[column].variable, 1, &values) != ANSWER_UNKNOWN) {
            row->pinned |= 1U << column;
            row->columns[column] = values.items[0];
        }
    }
    STACK_FREE(values);
}

bool sandbox_row(Sandbox *sandbox, const TableEntry *entry, Row *row) {
    Runner *runner = &sandbox->runner;
    Value outputs[MAX_PORTS];
    *row = (Row){.size = forest_need(&sandbox->forest, NO_OBJECT, 0),
                 .overflows = runner->state.overflows,
                 .callee_results = runner->state.callee_results};
    for (unsigned port = 0; port < sandbox->frame.key.count; port++)
        if ((sandbox->frame.key.ports->items[port].kind == PORT_RESULT ||
             sandbox->written >> port & 1) &&
            !describe_result(sandbox, port, &row->results[port], &outputs[port]))
            return false;
    describe_root(sandbox, row);
    const Row *old = table_entry_find(entry, row);
    if (old)
        row->orders = old->orders;
    else
        memset(&row->orders, 0xff, sizeof row->orders);
    orders_keep_implied(runner, &sandbox->frame, row->results, outputs, &row->orders);
    return true;
}
