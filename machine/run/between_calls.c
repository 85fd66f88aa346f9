#include "machine/run/between_calls.h"

#include "machine/run/internal.h"
#include "support/tuning.h"

void machine_start_next(Machine *machine, const Function *function, const Value *arguments) {
    MachineState *state = &machine->state;
    state->costs = (Costs){0};
    state->passed_at = 0;
    state->probe_at = state->probe_interval = tuning.first_probe;
    state->allocation_failed = false;
    machine_start(machine, function, arguments);
}

bool machine_new_block(Machine *machine, uint64_t size, bool is_callers, Address *address) {
    if (!allocate_object(machine, OBJECT_HEAP, concrete(size), BLOCK_ALIGNMENT_BITS, address))
        return false;
    if (is_callers)
        machine_hand_over(machine, address_object(*address));
    return true;
}

void machine_hand_over(Machine *machine, uint32_t number) {
    memory_hand_over(&machine->memory, number);
}

void machine_simplify(Machine *machine, uint32_t at, Term term) {
    write_value(machine, at, term_node(machine->terms, term)->width / 8U,
                term_value(machine, term));
}

void machine_open_huge_sizes(Machine *machine, bool opens_huge_sizes) {
    machine->options.opens_huge_sizes = opens_huge_sizes;
}

void machine_lend(Machine *machine, uint32_t number) {
    memory_change(&machine->memory, number)->kind = OBJECT_BORROWED;
}
