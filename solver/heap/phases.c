/* In `is_tree(root) && is_sorted(root) && is_balanced(root)`, each look would run the later walks
 * from their start, over all that is built. So each later phase gets a machine of its own, which
 * has skipped the earlier ones. It *waits* at the first decision that is open, goes on when that is
 * made, and is undone with the search. A look then starts from where each machine waits, and ends
 * where the next phase begins. Each of these parts backs off by itself.
 *
 * Such a machine is just a lookahead that takes its time: what it has computed, every accepting run
 * of every completion computes too. So where the phases are cut never changes an answer. */
#include "solver/heap/look.h"

#include "support/fingerprint.h"

static bool waits_for_link(void *search, uint32_t slot) {
    (void)slot;
    return !((const Search *)search)->phases.is_skipping;
}

/* Tells the starts of phases apart by the calls that lead there. 0 within a phase. */
static uint64_t place_of(const Search *search) {
    const Machine *machine = search->machine;
    uint64_t place = 1;
    for (uint32_t depth = 0; depth < machine->state.depth; depth++) {
        const Frame *frame = &machine->frames.items[depth];
        const Function *function = frame->function;
        const bool *is_outside =
            depth ? search->survey->phases.is_outside[address_object(function->address) - 1] : NULL;
        if (depth && !(is_outside && is_outside[frame->pc - function->code]))
            return 0;
        place = scramble(place, (uintptr_t)frame->pc);
    }
    return place;
}

/* As the second call does in `most(root) == least(root)`. */
static bool needs_skipped_result(Search *search) {
    const Machine *machine = search->machine;
    for (uint32_t depth = 1; depth < machine->state.depth; depth++) {
        const Frame *frame = &machine->frames.items[depth];
        const bool *is_live = live_registers_at(&search->phases.live, frame->function,
                                                (uint32_t)(frame->pc - frame->function->code));
        for (uint32_t home = 0; home < frame->function->register_count; home++)
            if (is_live[home] && machine->registers.items[frame->base + home].kind == VALUE_HAVOC)
                return true;
    }
    return false;
}

bool phase_takes_over(Look *look) {
    Search *search = look->search;
    Phases *phases = &search->phases;
    uint64_t place = place_of(search);
    LaterPhase *phase = phases->items, *end = phase + phases->count;
    while (phase < end && phase->place != place)
        phase++;
    if (!place || phase == phases->items + COUNT_OF(phases->items))
        return false;
    if (phase == end)
        phases->items[phases->count++] = (LaterPhase){.place = place};
    phase->is_dependent |= phase->state == PHASE_IDLE && needs_skipped_result(search);
    phase->is_on_the_way = true;
    if (!phase->is_dependent)
        look->last_phase = phase;
    return look->hands_over && !phase->is_dependent;
}

static void switch_machine(Search *search, Machine *machine) {
    search->phases.work += search->machine->work - machine->work;
    search->phases.asked_scope |= search->machine->asked_scope;
    search->machine = machine;
}

static Machine *machine_like(const Search *search) {
    Machine *machine = machine_new(&search->machine->options);
    machine_replace_code(machine, search->survey->program, search->survey->phases.is_start);
    machine_start(machine, search->context->conjunction, NULL);
    machine_relax(machine, waits_for_link);
    return machine;
}

/* Keeps how the phase stands, unless that was done since the latest fork. */
static void save(Search *search, LaterPhase *phase) {
    Phases *phases = &search->phases;
    if (phase->saved_at > (search->forks.count ? TOP(search->forks).phase_trail : 0))
        return;
    STACK_RESERVE(phases->trail, phases->trail.count + 1);
    SavedPhase *saved = &phases->trail.items[phases->trail.count++];
    saved->phase = phase;
    saved->state = phase->state;
    saved->saved_at = phase->saved_at;
    machine_mark(phase->machine, &saved->mark);
    phase->saved_at = phases->trail.count;
}

void phases_undo(Phases *phases, size_t trail_size) {
    while (phases->trail.count > trail_size) {
        const SavedPhase *saved = &POP(phases->trail);
        machine_undo(saved->phase->machine, &saved->mark);
        saved->phase->state = saved->state;
        saved->phase->saved_at = saved->saved_at;
    }
}

void phases_free(Phases *phases) {
    for (size_t i = 0; i < phases->count; i++)
        machine_free(phases->items[i].machine);
    STACK_FREE(phases->trail);
    live_registers_free(phases->live);
}

static EventKind run(Search *search) {
    search->events++;
    return machine_run(search->machine);
}

static Progress skip_to_start(Search *search, LaterPhase *phase) {
    Machine *machine = search->machine;
    Look blind = {.search = search, .focus = NO_OBJECT, .link = NO_SLOT};
    search->phases.is_skipping = true;
    machine_pause_at(machine, machine->state.costs.instructions + lookahead_budget(search));
    Progress progress = PROGRESS_ON;
    while (progress == PROGRESS_ON &&
           !(run(search) == EVENT_BREAKPOINT && place_of(search) == phase->place))
        progress = look_past_event(&blind);
    if (progress == PROGRESS_ON)
        machine_pass_breakpoint(machine);
    search->phases.is_skipping = false;
    return progress;
}

/* PROGRESS_ON if it waits, and PROGRESS_OPEN if it has ended. */
static Progress catch_up(Look *look, LaterPhase *phase) {
    Search *search = look->search;
    Machine *machine = search->machine;
    machine_pause_at(machine, machine->state.costs.instructions + lookahead_budget(search));
    Progress progress = PROGRESS_ON;
    while (progress == PROGRESS_ON) {
        EventKind kind = run(search);
        if (kind == EVENT_LINK || kind == EVENT_VALUE)
            return PROGRESS_ON;
        if (kind == EVENT_CONDITION || kind == EVENT_LINK_EQUALS) {
            progress = settle_if_forced(search, current_site(&search->sites, machine));
            if (progress == PROGRESS_OPEN)
                return PROGRESS_ON;
        } else {
            /* A full look would know by and by what this machine skipped for good. */
            phase->is_dependent |=
                kind == EVENT_HAVOC && !current_site(&search->sites, machine)->doomed;
            progress = look_past_event(look);
        }
    }
    return progress;
}

/* Catching up is cheap, as it is done once. The run from there is not, and may well find nothing
 * where catching up finds much. So it backs off by itself. */
static Progress look_past_wait(Look *look, const LaterPhase *phase) {
    Search *search = look->search;
    Look before = *look;
    look->branches_at_gap = UINT64_MAX;
    if (search->machine->event.kind == EVENT_CONDITION)
        look_at_open_condition(look);
    if (!search->back_offs)
        return look_from_here(look);
    BackOff *back_off = &search->back_offs[phase - search->phases.items + 1].past_wait;
    if (is_resting(back_off))
        return PROGRESS_ON;
    Progress progress = look_from_here(look);
    note_outcome(back_off, look_has_paid(look, &before, progress));
    return progress;
}

static Progress look_from_wait(Look *look, LaterPhase *phase) {
    Search *search = look->search;
    save(search, phase);
    Progress progress = phase->state == PHASE_IDLE ? skip_to_start(search, phase) : PROGRESS_ON;
    if (progress != PROGRESS_ON) {
        phases_undo(&search->phases, phase->saved_at - 1);
        phase->is_on_the_way = progress != PROGRESS_OPEN;
        return progress == PROGRESS_OPEN ? PROGRESS_ON : progress;
    }
    progress = catch_up(look, phase);
    phase->state = progress == PROGRESS_ON ? PHASE_WAITING : PHASE_OVER;
    if (progress != PROGRESS_ON)
        return progress == PROGRESS_OPEN ? PROGRESS_ON : progress;
    return look_past_wait(look, phase);
}

Progress look_in_phase(Look *look, LaterPhase *phase) {
    Search *search = look->search;
    if (!phase_can_look(phase))
        return PROGRESS_ON;
    if (!phase->machine)
        phase->machine = machine_like(search);
    Machine *own = search->machine;
    uint64_t start = search_work(search);
    switch_machine(search, phase->machine);
    Progress progress = look_from_wait(look, phase);
    switch_machine(search, own);
    count_of(search->context, TECHNIQUE_PHASES)->work += search_work(search) - start;
    count_of(search->context, TECHNIQUE_PHASES)->gain += progress == PROGRESS_REJECTED;
    return progress;
}

Progress audit_phases(Search *search) {
    enum { PENALTY = 16, MOST_SUSPICION = 3 * PENALTY };
    Phases *phases = &search->phases;
    Look whole = {.search = search, .focus = NO_OBJECT, .link = NO_SLOT, .notes_phases = true};
    Progress progress = look_from_here(&whole);
    for (LaterPhase *phase = phases->items; phase < phases->items + phases->count; phase++) {
        if (progress == PROGRESS_REJECTED && phase == whole.last_phase)
            phase->suspicion += PENALTY;
        else
            phase->suspicion -= phase->suspicion > 0;
        phase->is_dependent |= phase->suspicion > MOST_SUSPICION;
    }
    return progress;
}
