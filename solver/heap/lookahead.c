/* An invariant that checks one thing after another learns late what an early choice did wrong. So,
 * before a fork, the rest of it runs speculatively. Code whose course is open is skipped, and what
 * it may write is blurred. Every instruction that does run would run, on the same values, in any
 * completion that is accepted. So a rejection met this way holds for all completions, and so does a
 * decision that is forced. */
#include "solver/heap/region.h"
#include "solver/heap/search_steps.h"

enum { BASE_STEPS = 2048, STEPS_PER_OBJECT = 512 };

/* Goes past an instruction that cannot be carried out. PROGRESS_OPEN means that it cannot. */
static Progress go_past(Search *search, Plan *plan) {
    Machine *machine = search->machine;
    Frame *frame = machine_frame(machine);
    const Instruction *instruction = frame->pc;
    if (!opcode_is_branch(instruction->opcode)) {
        if (instruction->opcode > DO_LOAD)
            return PROGRESS_OPEN;
        machine_registers(machine)[instruction->result] = blurred();
        frame->pc++;
        return PROGRESS_ON;
    }
    const Site *site = plan_site(plan, instruction);
    if (site_dooms(site, false) != site_dooms(site, true)) {
        machine_branch(machine, site_dooms(site, false));
        return PROGRESS_ON;
    }
    machine->state.costs.instructions++;
    Skip skip = region_skip(&search->plans, plan, machine);
    if (skip == SKIP_DOOMED)
        return PROGRESS_REJECTED;
    return skip == SKIP_DONE && machine->state.costs.instructions < machine->pause_at
               ? PROGRESS_ON
               : PROGRESS_OPEN;
}

static Progress step_ahead(Search *search, Term *condition) {
    Machine *machine = search->machine;
    const Event *event = &machine->event;
    search->events++;
    switch (machine_run(machine)) {
    case EVENT_CONDITION:
    case EVENT_LINK_EQUALS: {
        Plan *plan = plans_current(&search->plans, machine);
        Progress progress = settle_if_forced(search, plan_site(plan, machine_frame(machine)->pc));
        if (progress != PROGRESS_OPEN)
            return progress;
        if (event->kind == EVENT_CONDITION && !*condition)
            *condition = event->term;
        return go_past(search, plan);
    }
    case EVENT_VALUE:
    case EVENT_LINK:
    case EVENT_BLURRED:
        return go_past(search, plans_current(&search->plans, machine));
    case EVENT_FAULT:
        note_rejection(search->context->notes, search->machine);
        return PROGRESS_REJECTED;
    case EVENT_DROPPED:
        return PROGRESS_REJECTED;
    case EVENT_RETURN:
        return event->result.bits ? PROGRESS_OPEN : PROGRESS_REJECTED;
    default:
        return PROGRESS_OPEN;
    }
}

Progress look_ahead(Search *search, Term *condition) {
    Machine *machine = search->machine;
    MachineMark mark;
    machine_speculate(machine, SPECULATION_LOOKAHEAD, &mark);
    machine->pause_at = machine->state.costs.instructions + BASE_STEPS +
                        STEPS_PER_OBJECT * search->input->met.count;
    *condition = 0;
    Progress progress;
    do
        progress = step_ahead(search, condition);
    while (progress == PROGRESS_ON);
    machine_end_speculation(machine, &mark);
    return progress == PROGRESS_OPEN ? PROGRESS_ON : progress;
}
