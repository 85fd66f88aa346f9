#include "lazyinit/reach.h"

static void reach_object(Reach *reach, const Memory *memory, uint32_t number) {
    if (number < memory->objects.count && reach->object_stamps.items[number] != reach->stamp) {
        reach->object_stamps.items[number] = reach->stamp;
        PUSH(reach->waiting, number);
    }
}

static void reach_address(Reach *reach, const Memory *memory, Address address) {
    uint32_t number = address_object(address);
    if (number < memory->objects.count && !memory->objects.items[number].is_dead)
        reach_object(reach, memory, number);
}

static void reach_value(Reach *reach, const Machine *machine, Value value) {
    if (value.kind == VALUE_LINK)
        value = machine->options.input->values[value.bits];
    if (value.kind == VALUE_CONCRETE) {
        reach_address(reach, &machine->memory, value.bits);
    } else if (value.kind == VALUE_TERM) {
        reach_address(reach, &machine->memory, machine_base_address(machine, (Term)value.bits));
    } else if (value.kind == VALUE_LINK && !reach_holds_link(reach, (uint32_t)value.bits)) {
        reach->slot_stamps.items[value.bits] = reach->stamp;
        PUSH(reach->open_links, (uint32_t)value.bits);
    }
}

static void scan_object(Reach *reach, const Machine *machine, const Object *object,
                        unsigned stride) {
    const Memory *memory = &machine->memory;
    for (uint32_t at = object->start; at + 8 <= object->start + object->size; at += stride) {
        uint64_t tags = read_word(memory->tags + at);
        if (!tags)
            reach_address(reach, memory, read_word(memory->bytes + at));
        else if (tags == whole_tags(TAG_LINK, 8))
            reach_value(reach, machine, (Value){memory->refs[at], VALUE_LINK});
        else if (tags == whole_tags(TAG_TERM, 8))
            reach_value(reach, machine, (Value){memory->refs[at], VALUE_TERM});
    }
}

static void reach_entry_roots(Reach *reach, const Machine *machine) {
    const Memory *memory = &machine->memory;
    const Function *entry = machine_frame(machine)->function;
    for (const Variable *variable = entry->variables;
         variable < entry->variables + entry->variable_count; variable++) {
        Value value = machine_registers(machine)[variable->home];
        if (!variable->is_in_memory)
            reach_value(reach, machine, value);
    }
    for (uint32_t local = machine_frame(machine)->last_local; local;
         local = memory->objects.items[local].previous_local)
        reach_object(reach, memory, local);
    reach_value(reach, machine, machine->event.result);
}

static void reach_roots(Reach *reach, const Machine *machine) {
    const Memory *memory = &machine->memory;
    if (!reach->roots)
        reach_entry_roots(reach, machine);
    for (size_t i = 0; i < reach->root_count; i++)
        reach_value(reach, machine, reach->roots[i]);
    for (uint32_t number = 0; reach->roots && number < memory->objects.count; number++)
        if (memory->objects.items[number].is_callers)
            reach_address(reach, memory, object_address(number));
    for (uint32_t number = (uint32_t)machine->program->functions.count + 1;
         number < program_object_count(machine->program); number++)
        if (memory->objects.items[number].kind == OBJECT_GLOBAL)
            reach_object(reach, memory, number);
}

static void note_if_lost(Reach *reach, const Memory *memory, uint32_t number) {
    const Object *object = &memory->objects.items[number];
    if (object->kind == OBJECT_HEAP && !object->is_dead &&
        reach->object_stamps.items[number] != reach->stamp)
        PUSH(reach->lost, number);
}

static void scan(Reach *reach, const Machine *machine, unsigned stride) {
    const Memory *memory = &machine->memory;
    const Input *input = machine->options.input;
    reach->stamp++;
    reach->open_links.count = reach->lost.count = 0;
    reach_roots(reach, machine);
    while (reach->waiting.count)
        scan_object(reach, machine, &memory->objects.items[POP(reach->waiting)], stride);
    for (size_t i = 1; i < input->met.count; i++)
        note_if_lost(reach, memory,
                     address_object(input->layout->objects.items[input->met.items[i]].address));
    for (uint32_t number = machine->first_constructed; number < machine->end_constructed; number++)
        note_if_lost(reach, memory, number);
    for (uint32_t number = machine->state.first_object; number < memory->objects.count; number++)
        note_if_lost(reach, memory, number);
}

void reach_scan(Reach *reach, const Machine *machine) {
    while (reach->object_stamps.count < machine->memory.objects.count)
        PUSH(reach->object_stamps, 0);
    while (reach->slot_stamps.count < machine->options.input->layout->slots.count)
        PUSH(reach->slot_stamps, 0);
    scan(reach, machine, 8);
    /* A packed struct can hold a pointer at any byte. */
    if (reach->lost.count)
        scan(reach, machine, 1);
}

void reach_scan_from(Reach *reach, const Machine *machine, const Value *roots, size_t count) {
    reach->roots = roots;
    reach->root_count = count;
    reach_scan(reach, machine);
    reach->roots = NULL;
    reach->root_count = 0;
}

void reach_free(Reach *reach) {
    STACK_FREE(reach->object_stamps);
    STACK_FREE(reach->slot_stamps);
    STACK_FREE(reach->waiting);
    STACK_FREE(reach->open_links);
    STACK_FREE(reach->lost);
}
