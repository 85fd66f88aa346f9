#include "machine/run/speculation.h"

#include "machine/run/calls.h"
#include "machine/run/internal.h"

void machine_speculate(Machine *machine, Speculation speculation, SpeculationMark *start) {
    start->speculation = machine->speculation;
    start->decides = machine->decides;
    start->pause_at = machine->pause_at;
    start->marked_top = machine->memory.marked_top;
    start->marked_objects = machine->memory.marked_objects;
    start->saved_depth = machine->saved_depth;
    machine_mark(machine, &start->mark);
    machine->speculation = speculation;
    machine->decides = NULL;
    machine->added_at = 0;
}

void machine_end_speculation(Machine *machine, const SpeculationMark *start) {
    machine_undo(machine, &start->mark);
    machine->speculation = start->speculation;
    machine->decides = start->decides;
    machine->pause_at = start->pause_at;
    machine->memory.marked_top = start->marked_top;
    machine->memory.marked_objects = start->marked_objects;
    machine->saved_depth = start->saved_depth;
    machine->saved_values.count = POP(machine->saved_frames).first_value;
}

void machine_relax(Machine *machine, LinkFilter *decides) {
    machine->speculation = decides ? SPECULATION_LOOKAHEAD : SPECULATION_NONE;
    machine->decides = decides;
}

void machine_restart(Machine *machine, const MachineMark *start, const MemoryMark *since) {
    assert(start->state.depth == 1 && !machine->frames.items[0].function->argument_count);
    while (machine->state.depth > 1) {
        pop_frame(machine);
        if (machine->state.depth < machine->saved_depth)
            save_frame(machine);
    }
    machine_start(machine, machine_frame(machine)->function, NULL);
    machine->state = start->state;
    memory_revert(&machine->memory, &start->memory, since);
}

void machine_pause_at(Machine *machine, uint64_t instructions) {
    machine->pause_at = instructions;
}

void machine_skip_load(Machine *machine, Term variable) {
    Frame *frame = machine_frame(machine);
    assert(machine->speculation && frame->pc->opcode == DO_LOAD);
    set_result(machine, frame->pc++, term_value(machine, variable));
    machine->state.costs.instructions++;
}

bool machine_skip_instruction(Machine *machine) {
    Frame *frame = machine_frame(machine);
    assert(machine->speculation && !opcode_is_branch(frame->pc->opcode));
    if (frame->pc->opcode > DO_LOAD)
        return false;
    set_result(machine, frame->pc++, havoc());
    return true;
}

bool find_effect(Machine *machine, const Effect *effect, Address *address) {
    Value base = effect->is_constant ? concrete(effect->base)
                                     : machine_operand(machine, (Operand)effect->base);
    *address = 0;
    if (base.kind != VALUE_CONCRETE)
        return effect->is_optional;
    uint32_t at;
    if (effect->is_indirect) {
        const Memory *memory = &machine->memory;
        uint32_t holder = address_object(base.bits + effect->via);
        if (!memory_locate(memory, base.bits + effect->via, 8, false, &at))
            return holder >= memory->objects.count ||
                   !(memory->objects.items[holder].is_havocked ||
                     memory->objects.items[holder].has_open_size);
        if (!machine_read(machine, at, 8, &base) || base.kind != VALUE_CONCRETE)
            return false;
    }
    *address = base.bits + effect->offset;
    return true;
}

static bool havoc_effects(Machine *machine, const Region *region, bool spares_entries) {
    const Effects *effects = &region->effects;
    Memory *memory = &machine->memory;
    const Effect *end = effects->items + effects->count;
    Address address;
    for (const Effect *effect = effects->items; effect < end; effect++) {
        uint32_t at;
        if (!find_effect(machine, effect, &address))
            return false;
        uint64_t top = effect->stride
                           ? (uint64_t)bounds_of_value(
                                 machine, machine_operand(machine, region->top), region->top_width)
                                 .low
                           : 0;
        uint64_t distance = top < MAX_OBJECT_SIZE ? top * effect->stride : MAX_OBJECT_SIZE;
        if (effect->is_upward && spares_entries && address_object(address) < memory->objects.count)
            memory_havoc_from(memory,
                              distance < MAX_OBJECT_SIZE &&
                                      address_object(address + distance) == address_object(address)
                                  ? address + distance
                                  : object_address(address_object(address)));
        else if (!effect->size && address_object(address) < memory->objects.count)
            memory_havoc(memory, address_object(address));
        else if (effect->size && memory_locate(memory, address, effect->size, true, &at))
            memory_fill(memory, at, effect->size, 0, TAG_HAVOC);
    }
    /* A pointer that was followed above must not be among the things written. */
    for (const Effect *effect = effects->items; effect < end; effect++)
        if (effect->is_indirect && !find_effect(machine, effect, &address))
            return false;
    return true;
}

bool machine_has_entry_to_pop(Machine *machine, const Region *region) {
    Value top = machine_operand(machine, region->top),
          bottom = machine_operand(machine, region->bottom);
    int64_t high = as_signed(top.bits, region->top_width),
            low = as_signed(bottom.bits, region->top_width);
    /* A variable may be compared without a sign. */
    return top.kind == VALUE_CONCRETE && bottom.kind == VALUE_CONCRETE &&
           !are_distinct_objects(top.bits, bottom.bits) && (low >= 0 || region->bottom < 0) &&
           (high > low || (high == low && region->has_entry_at_bottom));
}

typedef enum { LATCH_UNKNOWN, LATCH_UNSET, LATCH_SET } LatchState;

static LatchState latch_state(Machine *machine, Latch latch) {
    const Instruction *test = &machine_frame(machine)->function->code[latch.at];
    Value a = machine_operand(machine, test->a), b = machine_operand(machine, test->b);
    if (a.kind != VALUE_CONCRETE || b.kind != VALUE_CONCRETE ||
        are_distinct_objects(a.bits, b.bits))
        return LATCH_UNKNOWN;
    return operator_apply(branch_operator(test->opcode), test->width, a.bits, b.bits) == latch.side
               ? LATCH_UNSET
               : LATCH_SET;
}

bool machine_has_unset_latch(Machine *machine, const Region *region) {
    for (unsigned i = 0; i < region->latch_count; i++)
        if (latch_state(machine, region->latches[i]) == LATCH_UNSET)
            return true;
    return false;
}

static bool keeps_value(Machine *machine, const Region *region, Operand home) {
    for (unsigned i = 0; i < region->latch_count; i++) {
        const Instruction *test = &machine_frame(machine)->function->code[region->latches[i].at];
        if ((test->a == home || test->b == home) &&
            latch_state(machine, region->latches[i]) == LATCH_SET)
            return true;
    }
    return home == region->top;
}

bool machine_skip_region(Machine *machine, const Region *region, bool spares_entries) {
    Frame *frame = machine_frame(machine);
    assert(machine->speculation && !region->is_doomed);
    bool leaves = region->join == frame->function->length;
    if (region->effects.is_wild || (leaves && machine->state.depth == 1) ||
        !havoc_effects(machine, region, spares_entries))
        return false;
    if (leaves) {
        return_values(machine, havoc(), havoc());
    } else {
        for (uint32_t i = 0; i < region->assigned_count; i++)
            if (!region->latches || !keeps_value(machine, region, (Operand)region->assigned[i]))
                machine_registers(machine)[region->assigned[i]] = havoc();
        frame->pc = frame->function->code + region->join;
    }
    return ++machine->state.costs.instructions < machine->pause_at;
}
