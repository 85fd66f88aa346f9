/* Paths whose calls the walk makes itself. */
#include "lazyinit/explorer_state.h"
#include "machine/run/between_calls.h"

void explorer_call(Explorer *explorer, const Function *function, const Value *arguments,
                   bool allocations_succeed) {
    explorer->stage = (Stage){.phase = PHASE_ENTRY, .allocations_succeed = allocations_succeed};
    machine_start_next(explorer->machine, function, arguments);
}

bool explorer_assume(Explorer *explorer, Term condition) {
    Answer answer = path_try(explorer->path, condition);
    if (answer == ANSWER_YES)
        input_assume(explorer->input, condition);
    else if (answer == ANSWER_UNKNOWN)
        add_gap(explorer, unknown_answer_message(false));
    return answer == ANSWER_YES;
}

void explorer_add_gap(Explorer *explorer) {
    add_gap(explorer, machine_describe(explorer->machine));
}
