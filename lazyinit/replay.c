/* Nothing is reported on the word of the symbolic run: a whole concrete input is found for the
 * path, and a new machine runs the invariants and then the entry on it. */
#include "lazyinit/replay.h"

#include "lazyinit/explain/explain.h"
#include "lazyinit/explorer_state.h"
#include "support/diagnostics.h"

/* `example` may be NULL. It gets the addresses whose bits the invariants have used. */
static bool invariants_reject(const Explorer *explorer, Machine *machine, Example *example) {
    MachineMark start;
    size_t object_count = machine->memory.objects.count;
    machine_mark(machine, &start);
    machine_start(machine, explorer->context.conjunction, NULL);
    EventKind end = machine_run(machine);
    bool rejects = end == EVENT_FAULT || (end == EVENT_RETURN && !machine->event.result.bits);
    if (example)
        example_add_revealed(example, machine, object_count);
    machine_undo(machine, &start);
    return rejects;
}

/* Runs the driver, if any, and the entry, making the choices that the path made. */
static Stage run_entry(const Explorer *explorer, Machine *machine) {
    const Machine *original = explorer->machine;
    machine_set_draws(machine, machine->options.symbols, explorer->settings.allocations_may_fail);
    Stage stage = start_next_call(explorer, machine, (Stage){.phase = PHASE_ARGUMENTS});
    for (;;) {
        EventKind kind = machine_run(machine);
        size_t draw = original->state.first_draw + machine->draws.count;
        if (kind == EVENT_CHOICE && draw < original->draws.count)
            machine_choose(machine, (int64_t)original->draws.items[draw].value.bits);
        else if (kind == EVENT_RETURN && stage.phase == PHASE_DRIVER)
            stage = start_next_call(explorer, machine, stage);
        else
            return stage;
    }
}

static uint64_t settled_value(void *facts, Term variable) {
    const Fact *fact = facts_find(facts, variable);
    return fact ? fact->value : 0;
}

uint64_t settled_bits(const Machine *machine, Value value) {
    if (value.kind == VALUE_CONCRETE)
        return value.bits;
    Term term = (Term)value.bits;
    if (value.kind == VALUE_UNSET)
        term = term_node(machine->terms, term)->a;
    return term_evaluate(machine->terms, term, settled_value, (void *)machine->options.facts);
}

static void add_final_object(Example *example, Machine *machine, const Reach *reach,
                             uint32_t number) {
    const Object *object = &machine->memory.objects.items[number];
    FinalObject final = {.address = object_address(number),
                         .size = object->size,
                         .bytes = arena_new(&example->arena, object->size, 1),
                         .is_set = arena_new(&example->arena, object->size, sizeof(bool)),
                         .allocation = object->allocation,
                         .is_freed = object->is_dead,
                         .is_callers = object->is_callers};
    for (uint32_t i = 0; i < object->readable; i++) {
        Value byte;
        /* A byte counts if some of its bits, such as one bit-field, were written. */
        final.is_set[i] = machine_read(machine, object->start + i, 1, &byte) &&
                          (byte.kind != VALUE_UNSET || byte.bits);
        final.bytes[i] = final.is_set[i] ? (uint8_t)settled_bits(machine, byte) : 0;
    }
    FOR_EACH (lost, reach->lost)
        final.is_leaked |= *lost == number;
    PUSH(example->final_heap, final);
}

void example_add_heap(Example *example, Machine *machine, const Reach *reach) {
    const Memory *memory = &machine->memory;
    for (size_t i = 1; i < example->objects.count; i++)
        if (!example->objects.items[i].shape->global)
            add_final_object(example, machine, reach,
                             address_object(example->objects.items[i].address));
    for (uint32_t number = 0; number < memory->objects.count; number++)
        if (memory->objects.items[number].kind == OBJECT_GLOBAL ||
            memory->objects.items[number].allocation ||
            (memory->objects.items[number].kind == OBJECT_HEAP &&
             number >= machine->first_constructed && number < machine->end_constructed))
            add_final_object(example, machine, reach, number);
}

void example_add_draws(Example *example, const Machine *machine) {
    FOR_EACH (draw, machine->draws) {
        uint64_t value = settled_bits(machine, draw->value);
        char *name =
            draw->name ? arena_adopt(&example->arena, machine_string(machine, draw->name)) : NULL;
        unsigned size =
            draw->kind == DRAW_UNSET || (draw->kind == DRAW_BYTES && draw->value.kind == VALUE_TERM)
                ? term_node(machine->terms, (Term)draw->value.bits)->width / 8U
                : 0;
        PUSH(example->draws, (ExampleDraw){draw->kind, name, value, draw->variable, draw->place,
                                           size, draw->whole});
    }
}

void failure_place_at(Failure *failure, const Machine *machine) {
    failure->location = machine_location(machine);
    for (uint32_t level = 0; level < machine->state.depth; level++)
        PUSH(failure->calls, machine_call_site(machine, level));
}

void failure_describe(Failure *failure, const Machine *machine, size_t lost_count) {
    if (lost_count) {
        failure->kind = FAULT_LEAK;
        failure->message = lost_count == 1
                               ? xstrdup("an object is neither freed nor reachable")
                               : xformat("%zu objects are neither freed nor reachable", lost_count);
    } else if (machine->event.kind == EVENT_FAULT &&
               !fault_in(machine->options.ignored, machine->event.fault)) {
        failure->kind = machine->event.fault;
        failure->message = machine_describe(machine);
    } else {
        return;
    }
    failure_place_at(failure, machine);
}

static Machine *replay_machine(Explorer *explorer, uint32_t scatter) {
    MachineOptions options = explorer->machine->options;
    options.facts = path_facts(explorer->examples->path);
    options.symbols = &explorer->symbols;
    options.allocations_may_fail = false;
    options.has_fixed_input = true;
    options.coverage = NULL;
    options.breakpoints = NULL;
    options.has_many_values = NULL;
    options.opens_huge_sizes = explorer->settings.keeps_values_open;
    options.on_output = NULL;
    options.bounds = NULL;
    options.any_layout = NULL;
    options.scatter = scatter;
    return machine_new(&options);
}

static bool machines_end_alike(const Machine *a, const Machine *b) {
    return a->event.kind == b->event.kind &&
           (a->event.kind != EVENT_FAULT || a->event.fault == b->event.fault) &&
           machine_frame(a)->pc == machine_frame(b)->pc;
}

/* Whether the machine's own addresses were of no matter to a run that has used their bits. */
static bool ends_alike_elsewhere(Explorer *explorer, const Machine *first, size_t lost_count) {
    enum { LAYOUTS = 8 };
    bool is_alike = true;
    for (uint32_t seed = 1; seed <= LAYOUTS && is_alike; seed++) {
        Machine *machine = replay_machine(explorer, seed);
        bool is_valid = !invariants_reject(explorer, machine, NULL);
        run_entry(explorer, machine);
        Reach reach = {0};
        if (leaks_are_judged(machine))
            reach_scan(&reach, machine);
        is_alike = is_valid && machines_end_alike(machine, first) && reach.lost.count == lost_count;
        reach_free(&reach);
        machine_free(machine);
    }
    return is_alike;
}

/* Such a block and its copy get values for their unset bytes one by one, and a replay all at once.
 */
static bool has_unset_open_block(const Machine *machine) {
    bool has_one = false;
    FOR_EACH (object, machine->memory.objects)
        has_one |= object->has_open_size;
    return has_one && fault_in(machine->options.ignored, FAULT_UNINITIALIZED);
}

/* For a path that seems to fail, but whose input does not. */
static void explain_difference(Explorer *explorer, const Machine *machine) {
    const Event *event = &machine->event;
    bool is_leak = explorer->machine->event.kind != EVENT_FAULT;
    if (event->kind == EVENT_UNSUPPORTED || event->kind == EVENT_STOPPED)
        add_gap(explorer, machine_describe(machine));
    else if (explorer->settings.any_layout || has_layout_bound(&explorer->findings->bounds))
        add_gap(explorer, xstrdup("whether this fails depends on the bits of addresses, and no "
                                  "layout was found in which it does"));
    else if (has_unset_open_block(explorer->machine))
        add_gap(explorer, xstrdup("whether this fails depends on unset bytes that were copied from "
                                  "a block of unbounded size; bound the size"));
    else if (is_leak && explorer->reach.may_miss_pointers)
        add_gap(explorer, xstrdup("a pointer may be hidden in a symbolic number, so leaks cannot "
                                  "be judged; pass --ignore leak"));
    else if (machine->ranked.count > explorer->machine->ranked.count)
        add_gap(explorer, xstrdup("whether this fails depends on comparing an address that lies "
                                  "256 MiB or more outside its object; bound the offset"));
    else if (explorer->subtrees)
        add_gap(explorer,
                xstrdup("no call is skipped, because this line needs more than the table keeps"));
    else {
        Location place = machine_location(explorer->machine);
        internal_error("a path fails at %s:%u, but its concrete input does not",
                       place.file ? place.file->path : "?", place.line);
    }
}

static bool replay(Explorer *explorer, Example *example, Failure *failure) {
    Machine *machine = replay_machine(explorer, explorer->settings.any_layout != NULL);
    History history = {0};
    if (failure)
        history_start(&history, machine);
    bool is_valid = !invariants_reject(explorer, machine, example);
    history_begin_entry(&history);
    if (is_valid) {
        Stage stage = run_entry(explorer, machine);
        Reach reach = {0};
        if (leaks_are_judged(machine))
            reach_scan(&reach, machine);
        /* With addresses of its own, a run can go wrong merely by turning their bits into a
         * pointer. */
        if (failure &&
            (!explorer->settings.any_layout || machines_end_alike(machine, explorer->machine)))
            failure_describe(failure, machine, reach.lost.count);
        if (failure && !failure->message && !explorer->expects_no_failure)
            explain_difference(explorer, machine);
        example_add_heap(example, machine, &reach);
        example_add_draws(example, machine);
        example_add_order(example, explorer->examples, machine);
        if (example->placements.count && !machine->ranked.count && !explorer->settings.any_layout &&
            ends_alike_elsewhere(explorer, machine, reach.lost.count))
            example->placements.count = 0;
        const ExampleObject *arguments = example->objects.items;
        example->final_arguments = arena_copy(&example->arena, arguments->values,
                                              arguments->shape->field_count, sizeof(uint64_t));
        if (example->uses_driver)
            example->final_arguments[0] = stage.driven.bits;
        reach_free(&reach);
        if (failure && failure->message)
            explain_failure(&history, example, failure);
    }
    history_free(&history);
    machine_free(machine);
    return is_valid;
}

/* The first completion whose keys can really hash as it assumes. */
static SearchResult complete_really(Explorer *explorer) {
    Search *search = explorer->examples;
    for (;;) {
        SearchResult result = search_next(search, UINT64_MAX);
        Answer is_real = result == SEARCH_FOUND ? path_realize(search->path) : ANSWER_YES;
        if (is_real == ANSWER_YES)
            return result;
        if (is_real == ANSWER_UNKNOWN) {
            add_gap(explorer, unknown_answer_message(false));
            return SEARCH_UNKNOWN;
        }
        if (path_realize(explorer->path) == ANSWER_NO)
            return SEARCH_EXHAUSTED;
    }
}

Example *replay_path(Explorer *explorer, Failure *failure) {
    if (!prunes_exactly(explorer) && heap_check(exact_solver(explorer)) != ANSWER_YES)
        return NULL;
    if (!explorer->examples)
        explorer->examples = search_new(&explorer->context, explorer->input, PURPOSE_EXAMPLE);
    Search *search = explorer->examples;
    search_start(search, true);
    Example *example = NULL;
    SearchResult result = complete_really(explorer);
    bool may_be_unreal = path_has_met_hashes(explorer->path) || path_has_met_hashes(search->path);
    if (result == SEARCH_FOUND)
        example = example_complete(search, explorer->machine);
    if ((result == SEARCH_EXHAUSTED && !may_be_unreal) ||
        (example && !replay(explorer, example, failure))) {
        add_gap(explorer, xstrdup("no input could be confirmed for this path; does an invariant "
                                  "depend on the bits of an address?"));
        example_free(example);
        example = NULL;
    }
    search_stop(search);
    return example;
}

Example *explorer_example(Explorer *explorer) {
    if (explorer->subtrees)
        return example_with_subtrees(explorer);
    return replay_path(explorer, NULL);
}
