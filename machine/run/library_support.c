/* What the model of the C library needs of the machine, and cannot say in C. */
#include "machine/run/builtins.h"

enum { NO_MEMORY = 12 }; /* ENOMEM */

void report_no_memory(Machine *machine) {
    uint32_t at;
    if (machine->program->error_number &&
        locate(machine, concrete(machine->program->error_number), 0, sizeof(int), true, &at))
        write_value(machine, at, sizeof(int), concrete(NO_MEMORY));
}

/* A struct may be assigned to itself, so a copy onto the very same bytes is allowed. An invariant
 * goes on, as it would natively. */
bool check_overlap(const Call *call, uint32_t to, uint32_t from, uint32_t size) {
    return !call->arguments[3].bits || to == from || to >= from + size || from >= to + size ||
           machine_judges_input(call->machine) ||
           raise_fault(call->machine, FAULT_OUT_OF_BOUNDS,
                       "the source and the destination of a copy overlap");
}

bool do_is_result_used(Call *call) {
    const Frame *frame = machine_frame(call->machine);
    while (frame > call->machine->frames.items && frame->function->location.file &&
           frame->function->location.file->is_harness)
        frame--;
    call->result = concrete(frame->pc->result != NO_RESULT);
    return true;
}
