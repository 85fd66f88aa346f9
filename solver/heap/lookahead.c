/* An invariant that checks one thing after another learns late what an early choice did wrong. So,
 * before a fork, the rest of it runs speculatively. Code whose course is open is skipped, and what
 * it may write is havocked. Every instruction that does run would run, on the same values, in any
 * completion that is accepted. So a rejection met this way holds for all completions, and so does a
 * decision that is forced. */

#include "machine/run/bounded_havoc.h"
#include "solver/heap/look.h"

static bool is_havocked_argument(const Machine *machine, Operand operand) {
    return operand >= 0 && (uint32_t)operand < machine_frame(machine)->function->argument_count &&
           machine_registers(machine)[operand].kind == VALUE_HAVOC;
}

/* A recursion over what is havocked can go on at any length, and shows nothing. */
static bool recurses_blindly(const Machine *machine) {
    const Frame *top = machine_frame(machine);
    if (!opcode_is_branch(top->pc->opcode) ||
        (!is_havocked_argument(machine, top->pc->a) && !is_havocked_argument(machine, top->pc->b)))
        return false;
    for (const Frame *frame = top; frame-- > machine->frames.items;)
        if (frame->function == top->function)
            return true;
    return false;
}

static const Forecast *forecast_of(Search *search, Skip *skip) {
    Survey *survey = search->survey;
    if (!survey || !survey->forecaster || !tactics[search->tactic].forecasts ||
        search->spares_forecasts)
        return NULL;
    survey->earned += search_work(search) - search->paid_in;
    uint64_t before = forecaster_steps(survey->forecaster);
    const Forecast *forecast =
        forecast_skip(survey->forecaster, search->machine, skip,
                      tuning.forecast_allowance + survey->earned / tuning.work_per_forecast_step);
    count_of(search->context, TECHNIQUE_BOUNDS)->work +=
        16 * (forecaster_steps(survey->forecaster) - before);
    search->paid_in = search_work(search);
    search->events += forecast != NULL;
    return forecast;
}

/* With `ends_call`, a branch that is forced skips the rest of its call. */
static Progress skip_from(Search *search, const Site *site, bool ends_call) {
    Machine *machine = search->machine;
    if (!opcode_is_branch(machine_frame(machine)->pc->opcode))
        return machine_skip_instruction(machine) ? PROGRESS_ON : PROGRESS_OPEN;
    bool is_forced = site_dooms(site, false) != site_dooms(site, true);
    if (is_forced && !ends_call) {
        Term conditions[2];
        machine_branch_within_bounds(machine, site_dooms(site, false), conditions);
        Progress progress = search_assume(search, conditions[0]);
        return progress == PROGRESS_ON ? search_assume(search, conditions[1]) : progress;
    }
    Skip *skip = current_skip(&search->sites, machine, is_forced);
    const Region *region = skip->region;
    if (region->is_doomed)
        return PROGRESS_REJECTED;

    if (region->to_pop && uses(search->context, TECHNIQUE_STACKS) &&
        machine_has_entry_to_pop(machine, region->to_pop)) {
        region = region->to_pop;
        count_of(search->context, TECHNIQUE_STACKS)->work += region->effects.count;
        count_of(search->context, TECHNIQUE_STACKS)->gain++;
    }
    const Forecast *forecast = region == skip->region ? forecast_of(search, skip) : NULL;
    count_of(search->context, TECHNIQUE_BOUNDS)->gain += forecast != NULL;
    if (forecast && forecast_is_doomed(forecast))
        return PROGRESS_REJECTED;
    bool is_past =
        forecast ? machine_skip_as_forecast(machine, search->survey->forecaster, forecast, region)
                 : machine_skip_region(machine, region, region != skip->region);
    return is_past ? PROGRESS_ON : PROGRESS_OPEN;
}

Progress go_past(Search *search, const Site *site) {
    return skip_from(search, site, recurses_blindly(search->machine));
}

/* Nor does a loop show anything whose rounds only make such recursions. */
static bool is_blind(Look *look) {
    const Machine *machine = look->search->machine;
    uint32_t depth = machine->state.depth;
    if (machine->event.kind != EVENT_HAVOC)
        look->blind_call = NULL;
    if (!recurses_blindly(machine))
        return look->blind_call && look->loops_blindly && depth + 1 == look->blind_depth;
    const Instruction *call = machine_frame(machine)[-1].pc;
    look->loops_blindly = call == look->blind_call && depth == look->blind_depth;
    look->blind_call = call;
    look->blind_depth = depth;
    return true;
}

static bool has_open_link(const Input *input, uint32_t index) {
    const InputObject *object = &input->layout->objects.items[index];
    for (uint32_t f = 0; f < object->shape->field_count; f++)
        if (input_is_open(input, object->first_slot + f))
            return true;
    return false;
}

static bool is_pending_split(const Search *search, Term condition) {
    FOR_EACH (split, search->pending_splits)
        if (split->condition == condition)
            return true;
    return false;
}

static void weigh_variable(void *context, Term variable) {
    Look *look = context;
    const Input *input = look->search->input;
    uint32_t slot = layout_variable_slot(input->layout, variable);
    uint32_t holder = slot == NO_SLOT ? 0 : input->layout->slots.items[slot].holder;
    look->holder_count += holder != look->holder;
    look->holder = holder;
    look->is_ripe &= holder == look->focus || !has_open_link(input, holder);
    look->is_repeated |=
        (look->search->branch.proposed & variable_bit(input->layout->terms, variable)) != 0;
}

/* Deciding a condition early lets later looks see past it, but doubles the work until it matters.
 * So it waits until the search has reached its objects. And a loop over one variable's values goes
 * on only while nothing in it is skipped, or it would run away from the links that could refute it.
 */
static void consider_proposing(Look *look, Term condition) {
    Machine *machine = look->search->machine;
    if (look->focus == NO_OBJECT || tactics[look->search->tactic].is_late)
        return;
    look->is_ripe = true;
    look->is_repeated = false;
    look->holder = NO_OBJECT;
    look->holder_count = 0;
    term_visit_variables(machine->terms, condition, weigh_variable, look);
    if (look->is_repeated && look->branches_at_gap == machine->state.costs.symbolic_branches)
        return;
    /* One that has missed its turn, while looks rested, would keep all later ones blind. */
    const uint32_t *position = look->search->input->position;
    look->is_ripe |= look->holder_count == 1 && position[look->holder] < position[look->focus];
    if (look->is_ripe && !look->proposal)
        look->proposal = condition;
    else if (!look->is_ripe && look->holder_count == 1 &&
             !is_pending_split(look->search, condition))
        PUSH(look->search->pending_splits, (PendingSplit){look->holder, condition});
}

void look_at_open_condition(Look *look) {
    Term condition = look->search->machine->event.term;
    consider_proposing(look, condition);
    if (!look->first_open && look->focus != NO_OBJECT && !look->is_repeated)
        look->first_open = condition;
}

/* Whether going past this branch loses a value that a loop sets once and compares all else with. */
static bool hides_latch(Search *search) {
    Machine *machine = search->machine;
    if (!opcode_is_branch(machine_frame(machine)->pc->opcode) ||
        !uses(search->context, TECHNIQUE_STACKS))
        return false;
    const Region *region = current_skip(&search->sites, machine, false)->region->to_pop;
    return region && machine_has_entry_to_pop(machine, region) &&
           machine_has_unset_latch(machine, region);
}

Progress look_past_event(Look *look) {
    Search *search = look->search;
    Machine *machine = search->machine;
    const Event *event = &machine->event;
    switch (event->kind) {
    case EVENT_BREAKPOINT:
        if (look->notes_phases && phase_takes_over(look))
            return PROGRESS_OPEN;
        machine_pass_breakpoint(machine);
        return PROGRESS_ON;
    case EVENT_CONDITION:
    case EVENT_LINK_EQUALS:
    case EVENT_VALUE:
    case EVENT_LINK:
    case EVENT_HAVOC: {
        const Site *site = current_site(&search->sites, machine);
        if (search->probe && probe_takes_event(search, site))
            return probe_is_over(search) ? PROGRESS_OPEN : PROGRESS_ON;
        if (event->kind == EVENT_CONDITION || event->kind == EVENT_LINK_EQUALS) {
            Progress progress = settle_if_forced(search, site);
            if (progress != PROGRESS_OPEN)
                return progress;
        }
        if (event->kind == EVENT_CONDITION)
            look_at_open_condition(look);
        if (event->kind == EVENT_LINK_EQUALS && look->link == NO_SLOT && hides_latch(search)) {
            look->link = event->slot;
            look->on_the_way = look->first_open;
        }
        look->branches_at_gap = machine->state.costs.symbolic_branches;
        return skip_from(search, site, is_blind(look));
    }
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

static Progress run_ahead(Look *look) {
    Machine *machine = look->search->machine;
    machine_pause_at(machine, machine->state.costs.instructions + lookahead_budget(look->search));
    Progress progress;
    do {
        look->search->events++;
        machine_run(machine);
        progress = look_past_event(look);
    } while (progress == PROGRESS_ON);
    return progress == PROGRESS_OPEN ? PROGRESS_ON : progress;
}

Progress look_from_here(Look *look) {
    Machine *machine = look->search->machine;
    SpeculationMark mark;
    machine_speculate(machine, SPECULATION_LOOKAHEAD, &mark);
    Progress progress = run_ahead(look);
    machine_end_speculation(machine, &mark);
    return progress;
}

void begin_trial(Search *search, TrialMark *mark) {
    mark->log_size = search->input->log.count;
    mark->path = path_mark(search->path);
    machine_speculate(search->machine, SPECULATION_LOOKAHEAD, &mark->machine);
}

Progress look_blindly(Search *search) {
    return run_ahead(&(Look){.search = search, .focus = NO_OBJECT, .link = NO_SLOT});
}

void end_trial(Search *search, const TrialMark *mark) {
    machine_end_speculation(search->machine, &mark->machine);
    path_undo(search->path, mark->path);
    input_undo(search->input, mark->log_size);
}

bool look_has_paid(const Look *look, const Look *before, Progress progress) {
    return progress == PROGRESS_REJECTED || look->link != before->link ||
           (look->proposal != before->proposal && !is_pending_split(look->search, look->proposal));
}

static Progress look_at_part(Look *look, unsigned part) {
    Search *search = look->search;
    Look before = *look;
    Progress progress =
        part ? look_in_phase(look, &search->phases.items[part - 1]) : look_from_here(look);
    if (search->back_offs)
        note_outcome(&search->back_offs[part].whole, look_has_paid(look, &before, progress));
    return progress;
}

Progress look_ahead(Search *search, LookParts parts, Term *condition, uint32_t *link) {
    Machine *machine = search->machine;
    const Event *event = &machine->event;
    bool is_link = event->kind == EVENT_LINK || event->kind == EVENT_LINK_EQUALS;
    uint32_t asked = is_link ? event->slot : NO_SLOT;
    Look look = {.search = search,
                 .link = NO_SLOT,
                 .focus = is_link ? search->context->layout->slots.items[event->slot].holder
                                  : NO_OBJECT};
    look.notes_phases = look.hands_over =
        search->purpose != PURPOSE_EXAMPLE && search->phases.looks++ >= tuning.phase_delay;
    bool is_audited = look.hands_over && search->phases.count &&
                      search->phases.looks % tuning.looks_per_audit == 0;
    /* A phase that this look finds is due too. */
    parts = is_audited ? ~0U : look.hands_over ? parts | ~1U << search->phases.count : 1;
    Progress progress = PROGRESS_ON;
    for (unsigned part = 0; part <= search->phases.count && progress == PROGRESS_ON; part++)
        if (parts >> part & 1)
            progress = look_at_part(&look, part);
    if (progress == PROGRESS_ON && is_audited)
        progress = audit_phases(search);
    bool leads_to_latch =
        look.link != NO_SLOT && look.link != asked && input_is_open(search->input, look.link);
    bool has_condition = leads_to_latch && look.on_the_way;
    *condition = has_condition ? look.on_the_way : look.proposal;
    *link = leads_to_latch && !has_condition ? look.link : NO_SLOT;
    return progress;
}

static bool side_rejects(Search *search, bool side) {
    TrialMark mark;
    begin_trial(search, &mark);
    machine_branch(search->machine, side);
    Progress progress = look_blindly(search);
    end_trial(search, &mark);
    return progress == PROGRESS_REJECTED;
}

bool take_only_side(void *context) {
    Search *search = context;
    const Site *site = current_site(&search->sites, search->machine);
    for (unsigned side = 0; side < 2; side++) {
        if (site->doomed ? site_dooms(site, side) : side_rejects(search, side)) {
            machine_branch(search->machine, !side);
            return true;
        }
    }
    return false;
}
