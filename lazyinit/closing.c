/* Whatever can follow a covered state can follow the one that covers it. If that one was met with
 * no more rounds behind it, the bound leaves it at least as many, so dropping the path loses
 * nothing. Once every round ends in a covered state, no run is cut and the verdict needs no bound.
 *
 * An invariant ties the input's scalars together in ways that a state does not show. Under one,
 * only states of the same path count, whose conditions the present one has too. */
#include "lazyinit/closing.h"

#include "support/tuning.h"

void closing_free(Closing *closing) {
    if (closing->matcher)
        matcher_free(closing->matcher);
    STACK_FREE(closing->rounds);
}

void closing_undo(Closing *closing, uint32_t states) {
    if (closing->rounds.count > states &&
        closing->machine->options.input->layout->space->invariants.count) {
        matcher_forget(closing->matcher, states);
        closing->rounds.count = states;
    }
}

bool closing_covers(Closing *closing, uint64_t context, uint32_t rounds) {
    if (!closing->machine ||
        closing->looks >= tuning.closing_looks + closing->matches * tuning.closing_looks_per_match)
        return false;
    if (!closing->matcher)
        closing->matcher = matcher_new(closing->machine, closing->path);
    closing->looks++;
    const StateForm *form =
        matcher_look(closing->matcher, (StateView){.has_frames = true, .context = context});
    /* A lost block is judged only when the run ends. */
    if (form->strays && !fault_in(closing->machine->options.ignored, FAULT_LEAK))
        return false;
    uint32_t state = (uint32_t)closing->rounds.count;
    while ((state = matcher_find(closing->matcher, 0, state)) != NO_STATE) {
        if (closing->rounds.items[state] <= rounds) {
            closing->matches++;
            return true;
        }
    }
    matcher_add(closing->matcher);
    PUSH(closing->rounds, rounds);
    return false;
}
