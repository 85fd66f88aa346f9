#include "machine/run/watch.h"

#include "machine/run/calls.h"
#include "machine/run/internal.h"

void machine_set_watcher(Machine *machine, const Watcher *watcher) {
    machine->watcher = watcher;
    for (size_t i = 0; i < machine->program->functions.count; i++)
        if (machine->routines[i].steps)
            prepare_routine(machine, &machine->program->functions.items[i]);
}

static bool passes(Machine *machine, Watch watch) {
    return watch != WATCH_WAIT || raise_event(machine, EVENT_WATCHED);
}

bool watch_access(Machine *machine, Address address, uint64_t size, bool is_write) {
    const Watcher *watcher = machine->watcher;
    return passes(machine, machine->speculation
                               ? WATCH_WAIT
                               : watcher->on_access(watcher->context, address, size, is_write));
}

bool watch_set_add(Machine *machine, Address set, Value member) {
    const Watcher *watcher = machine->watcher;
    return passes(machine, machine->speculation
                               ? WATCH_WAIT
                               : watcher->on_set_add(watcher->context, set, member));
}

Watch watch_opaque(Machine *machine, Value pointer, int64_t offset, unsigned size, Value *loaded) {
    const Watcher *watcher = machine->watcher;
    if (pointer.kind != VALUE_TERM || machine_base_address(machine, (Term)pointer.bits))
        return WATCH_PASS;
    Watch watch = machine->speculation ? WATCH_WAIT
                                       : watcher->on_opaque(watcher->context, (Term)pointer.bits,
                                                            offset, size, loaded);
    passes(machine, watch);
    return watch;
}

Watch watch_call(Machine *machine, const Function *callee) {
    const Watcher *watcher = machine->watcher;
    Value results[2];
    Watch watch =
        machine->speculation ? WATCH_WAIT : watcher->on_call(watcher->context, callee, results);
    if (passes(machine, watch) && watch == WATCH_DONE)
        finish_call(machine, results[0], results[1]);
    return watch;
}

Watch watch_place(Machine *machine) {
    const Frame *frame = machine_frame(machine);
    MachineState *state = &machine->state;
    size_t index = address_object(frame->function->address) - 1,
           at = (size_t)(frame->pc - frame->function->code);
    const bool *places = machine->watcher->places[index];
    if (state->stop_outside && state->depth == state->stop_depth && !state->stop_outside[at]) {
        raise_event(machine, EVENT_RETURN);
        return WATCH_WAIT;
    }
    Watch watch =
        places && places[at] ? machine->watcher->on_place(machine->watcher->context) : WATCH_PASS;
    const bool *breakpoints =
        machine->options.breakpoints ? machine->options.breakpoints[index] : NULL;
    if (passes(machine, watch) && watch == WATCH_PASS && !(breakpoints && breakpoints[at]))
        state->passed_at = state->costs.instructions + 1;
    return watch;
}

const Function *machine_callee(Machine *machine) {
    assert(machine_frame(machine)->pc->opcode == DO_CALL);
    return program_function_at(machine->program,
                               machine_operand(machine, machine_frame(machine)->pc->a).bits);
}

Value machine_argument(Machine *machine, unsigned index) {
    const Frame *frame = machine_frame(machine);
    assert(frame->pc->opcode == DO_CALL);
    return index < frame->pc->call.count
               ? machine_operand(machine, frame->function->arguments[frame->pc->call.first + index])
               : (Value){0, VALUE_UNSET};
}

Value machine_result(Machine *machine, unsigned index) {
    const Instruction *leave = machine_frame(machine)->pc;
    assert(leave->opcode == DO_RETURN);
    return index < leave->detail ? machine_operand(machine, index ? leave->b : leave->a)
                                 : (Value){0, VALUE_UNSET};
}

bool machine_peek(Machine *machine, Address address, unsigned size, Value *value) {
    uint32_t at;
    Event event = machine->event;
    bool is_read = memory_locate(&machine->memory, address, size, false, &at) &&
                   machine_read(machine, at, size, value);
    machine->event = event;
    return is_read;
}

bool machine_can_write(const Machine *machine, Address address, unsigned size) {
    uint32_t at;
    return memory_locate(&machine->memory, address, size, true, &at);
}

static uint32_t place_of(const Machine *machine, Address address, unsigned size) {
    uint32_t at = 0;
    bool is_accessible = memory_locate(&machine->memory, address, size, false, &at);
    assert(is_accessible);
    (void)is_accessible;
    return at;
}

void machine_poke(Machine *machine, Address address, unsigned size, Value value) {
    write_value(machine, place_of(machine, address, size), size, value);
}

Address machine_add_object(Machine *machine, uint32_t size) {
    if (!memory_allocate(&machine->memory, OBJECT_STACK, size, TAG_UNSET))
        out_of_memory();
    return object_address((uint32_t)machine->memory.objects.count - 1);
}

bool machine_set_has(const Machine *machine, Address set, Address member) {
    const Memory *memory = &machine->memory;
    return memory_set_has(memory, (uint32_t)read_word(memory->bytes + place_of(machine, set, 8)),
                          member);
}

void machine_set_include(Machine *machine, Address set, Address member) {
    memory_set_include(&machine->memory, place_of(machine, set, 8), member);
}

Value machine_settle(const Machine *machine, Value value) {
    if (value.kind == VALUE_LINK)
        return machine->options.input->values[value.bits];
    return value.kind == VALUE_TERM ? term_value(machine, (Term)value.bits) : value;
}

Term machine_term(Machine *machine, Value value, unsigned width) {
    assert(value.kind == VALUE_CONCRETE || value.kind == VALUE_TERM);
    return bits_of(machine, value, width).term;
}

Value machine_bytes_of(Machine *machine, Value whole, unsigned offset, unsigned size) {
    Bits bits = bits_of(machine, whole, 64);
    uint64_t unset = bits.unset >> 8 * offset & size_mask(size);
    if (unset == size_mask(size))
        return (Value){0, VALUE_UNSET};
    return bits_value(machine,
                      (Bits){term_extract(machine->terms, bits.term, 8 * offset, 8 * size), unset});
}

Value machine_with_bytes(Machine *machine, Value whole, unsigned offset, unsigned size,
                         Value part) {
    Terms *terms = machine->terms;
    Bits old = bits_of(machine, whole, 64), new = bits_of(machine, part, 8 * size);
    unsigned low = 8 * offset, high = low + 8 * size;
    if (low)
        new.term = term_concat(terms, new.term, term_extract(terms, old.term, 0, low));
    if (high < 64)
        new.term = term_concat(terms, term_extract(terms, old.term, high, 64 - high), new.term);
    return bits_value(machine,
                      (Bits){new.term, (old.unset & ~(size_mask(size) << low)) | new.unset << low});
}

void machine_wrap(Machine *machine) {
    assert(machine->event.kind == EVENT_FAULT && machine->event.fault == FAULT_OVERFLOW);
    machine->state.wraps = true;
}

void machine_stop_at_return(Machine *machine) {
    machine->state.stop_depth = machine->state.depth + 1;
    machine->state.stop_outside = NULL;
}

void machine_stop_outside(Machine *machine, const bool *inside) {
    machine->state.stop_depth = machine->state.depth;
    machine->state.stop_outside = inside;
}

void machine_set_register(Machine *machine, Operand home, Value value) {
    machine_registers(machine)[home] = value;
}

void machine_go_to(Machine *machine, uint32_t at) {
    Frame *frame = machine_frame(machine);
    frame->pc = frame->function->code + at;
    machine->state.costs.instructions++;
}
