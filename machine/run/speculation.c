#include "machine/run/speculation.h"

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

void machine_limit_speculation(Machine *machine, uint64_t instructions) {
    machine->pause_at = machine->state.costs.instructions + instructions;
}

bool machine_skip_instruction(Machine *machine) {
    Frame *frame = machine_frame(machine);
    assert(machine->speculation && !opcode_is_branch(frame->pc->opcode));
    if (frame->pc->opcode > DO_LOAD)
        return false;
    set_result(machine, frame->pc++, havoc());
    return true;
}

/* Sets `address` to 0 if going there would fault, which rejects and so writes nothing that matters.
 */
static bool find_effect(Machine *machine, const Effect *effect, Address *address) {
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

static bool havoc_effects(Machine *machine, const Effects *effects) {
    Memory *memory = &machine->memory;
    const Effect *end = effects->items + effects->count;
    Address address;
    for (const Effect *effect = effects->items; effect < end; effect++) {
        uint32_t at;
        if (!find_effect(machine, effect, &address))
            return false;
        if (!effect->size && address_object(address) < memory->objects.count)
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

bool machine_skip_region(Machine *machine, const Region *region) {
    Frame *frame = machine_frame(machine);
    assert(machine->speculation && !region->is_doomed);
    bool leaves = region->join == frame->function->length;
    if (region->effects.is_wild || (leaves && machine->state.depth == 1) ||
        !havoc_effects(machine, &region->effects))
        return false;
    if (leaves) {
        return_values(machine, havoc(), havoc());
    } else {
        for (uint32_t i = 0; i < region->assigned_count; i++)
            machine_registers(machine)[region->assigned[i]] = havoc();
        frame->pc = frame->function->code + region->join;
    }
    return ++machine->state.costs.instructions < machine->pause_at;
}
