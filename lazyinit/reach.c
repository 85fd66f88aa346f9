/* The roots are the parameters, the result, the globals and, at exit, the live frames. An entry
 * also stands for a caller that is handed a node or a new head. So a variable of its outermost
 * block is a root if it leads to an input object, or its block was passed to an invariant. */
#include "lazyinit/reach.h"

#include "machine/program/calls.h"
#include "machine/program/live_registers.h"

bool leaks_are_judged(const Machine *machine) {
    const Event *event = &machine->event;
    return !fault_in(machine->options.ignored, FAULT_LEAK) &&
           (event->kind == EVENT_RETURN || (event->kind == EVENT_EXIT && !event->gives_up));
}

static void reach_object(Reach *reach, const Memory *memory, uint32_t number) {
    if (number < memory->objects.count && reach->object_stamps.items[number] != reach->stamp) {
        reach->object_stamps.items[number] = reach->stamp;
        PUSH(reach->waiting, number);
    }
}

static void reach_address(Reach *reach, const Memory *memory, Address address) {
    Address untagged = memory_follow(memory, address & HIGHEST_ADDRESS);
    uint32_t number = chain_holder(memory, untagged);
    const Object *object = &memory->objects.items[number];
    /* With any top bits allowed, text could pass for a pointer that lies outside its object. */
    if (number && !object->is_dead && object->kind != OBJECT_OLD &&
        (address <= HIGHEST_ADDRESS || (uint64_t)address_offset(untagged) <= object->size))
        reach_object(reach, memory, number);
}

static void reach_value(Reach *reach, const Machine *machine, Value value) {
    if (value.kind == VALUE_LINK)
        value = machine->options.input->values[value.bits];
    if (value.kind == VALUE_CONCRETE) {
        reach_address(reach, &machine->memory, value.bits);
    } else if (value.kind == VALUE_TERM) {
        Address base = machine_base_address(machine, (Term)value.bits);
        reach_address(reach, &machine->memory, base);
        const TermNode *node = term_node(machine->terms, (Term)value.bits);
        reach->may_miss_pointers |= !base && (node->traits & TRAIT_HOLDS_ADDRESS);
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
        else if (stride == 1 && !memory->tags[at + 5])
            reach->may_miss_pointers |=
                !memory_is_plain_number(memory, read_word(memory->bytes + at));
    }
}

static void start_scan(Reach *reach) {
    reach->stamp++;
    reach->waiting.count = reach->open_links.count = 0;
}

static bool is_main(const Machine *machine) {
    return strcmp(machine->frames.items[0].function->name, "main") == 0;
}

static bool any_was_judged(const Reach *reach, const Memory *memory) {
    FOR_EACH (number, reach->waiting)
        if (memory->objects.items[*number].was_judged)
            return true;
    return false;
}

/* `value` is in the variable's register. */
static bool is_handed_over(Reach *reach, const Machine *machine, const Variable *variable,
                           Value value, unsigned stride) {
    const Memory *memory = &machine->memory;
    const Input *input = machine->options.input;
    start_scan(reach);
    reach_value(reach, machine, value);
    if (variable->is_in_memory && reach->waiting.count)
        scan_object(reach, machine, &memory->objects.items[TOP(reach->waiting)], stride);
    if (any_was_judged(reach, memory))
        return true;
    if (is_main(machine) || input->met.count == 1)
        return false;
    while (reach->waiting.count) {
        uint32_t number = POP(reach->waiting);
        if (layout_object_at(input->layout, object_address(number)) != NO_OBJECT)
            return true;
        scan_object(reach, machine, &memory->objects.items[number], stride);
    }
    FOR_EACH (slot, reach->open_links)
        if (link_leads_to_objects(input->layout->slots.items[*slot].field))
            reach->deciding_link = *slot;
    return false;
}

static void find_held(Reach *reach, const Machine *machine, unsigned stride) {
    const Function *entry = machine_frame(machine)->function;
    for (size_t i = 0; i < entry->variable_count; i++) {
        const Variable *variable = &entry->variables[i];
        Value value = machine_registers(machine)[variable->home];
        if (i < entry->parameter_count || (variable_is_outermost(entry, variable) &&
                                           is_handed_over(reach, machine, variable, value, stride)))
            PUSH(reach->held, value);
    }
    PUSH(reach->held, machine->event.result);
    const Instruction *end = machine_frame(machine)->pc;
    if (end->detail == 2 && end->b >= 0)
        PUSH(reach->held, machine_registers(machine)[end->b]);
}

static void reach_frame(Reach *reach, const Machine *machine, const Frame *frame) {
    const Function *function = frame->function;
    const Value *registers = machine->registers.items + frame->base;
    uint32_t at = (uint32_t)(frame->pc - function->code);
    for (size_t i = 0; i < function->variable_count; i++)
        if (variable_is_in_scope(function, &function->variables[i], at))
            reach_value(reach, machine, registers[function->variables[i].home]);
    if (at + 1 == function->length)
        return;
    const bool *is_live = live_registers_at(&reach->live_registers, function, at + 1);
    for (uint32_t home = 0; home < function->register_count; home++)
        if (is_live[home] && !instruction_assigns(frame->pc, (Operand)home))
            reach_value(reach, machine, registers[home]);
}

static void reach_roots(Reach *reach, const Machine *machine, unsigned stride) {
    const Memory *memory = &machine->memory;
    reach->held.count = 0;
    reach->deciding_link = NO_SLOT;
    for (size_t i = 0; i < reach->root_count; i++)
        PUSH(reach->held, reach->roots[i]);
    if (!reach->roots && machine->event.kind == EVENT_RETURN)
        find_held(reach, machine, stride);
    start_scan(reach);
    FOR_EACH (value, reach->held)
        reach_value(reach, machine, *value);
    for (uint32_t number = 0; reach->roots && number < memory->objects.count; number++)
        if (memory->objects.items[number].is_callers)
            reach_address(reach, memory, object_address(number));
    for (uint32_t depth = 0; machine->event.kind == EVENT_EXIT && depth < machine->state.depth;
         depth++)
        reach_frame(reach, machine, &machine->frames.items[depth]);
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
    reach->lost.count = 0;
    reach->may_miss_pointers = false;
    reach_roots(reach, machine, stride);
    FOR_EACH (met, input->met) /* The caller still holds what it lent. */
        if (input->layout->objects.items[*met].shape->is_borrowed)
            reach_address(reach, memory, input->layout->objects.items[*met].address);
    while (reach->waiting.count)
        scan_object(reach, machine, &memory->objects.items[POP(reach->waiting)], stride);
    /* The arguments of main are no blocks of the program's. */
    for (size_t i = 1; i < input->met.count && !is_main(machine); i++)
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
    STACK_FREE(reach->held);
    live_registers_free(reach->live_registers);
}
