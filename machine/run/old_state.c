#include "machine/run/old_state.h"

#include "machine/run/internal.h"

const char old_state_is_changed[] =
    "an LH_OLD parameter shows the past, so nothing can be written or freed through it";

bool has_old_parameter(const Function *function) {
    for (size_t i = 0; i < function->parameter_count; i++)
        if (function->variables[i].mark == MARK_OLD)
            return true;
    return false;
}

Address old_address(const Layout *layout, Address address) {
    uint32_t object = layout_object_at(layout, address);
    if (object == NO_OBJECT)
        return address;
    return object_address(layout->base + (uint32_t)layout->objects.count + object) +
           (uint64_t)address_offset(address);
}

bool locate_in_old_state(Machine *machine, Address address, uint64_t size, uint32_t *at) {
    const Input *input = machine->options.input;
    const Memory *memory = &machine->memory;
    const Object *twin = &memory->objects.items[address_object(address)];
    uint64_t offset = (uint64_t)address_offset(address);
    if (offset > twin->size || size > twin->size - offset)
        return raise_fault(machine, FAULT_OUT_OF_BOUNDS, "read outside the object");
    *at = twin->start + (uint32_t)offset;
    for (uint32_t byte = *at; byte < *at + size; byte++) {
        if ((memory->tags[byte] & ~7) != TAG_LINK)
            continue;
        uint32_t start = byte - (memory->tags[byte] & 7U);
        Value link = input->values[memory->refs[start]];
        if (!require_defined(machine, &link, 64))
            return false;
        write_value(machine, start, 8, concrete(old_address(input->layout, link.bits)));
    }
    return true;
}
