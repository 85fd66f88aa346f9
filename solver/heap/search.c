/* A depth-first search over the runs of the invariants.
 *
 * They run on a machine of their own until it needs a decision: a link's value, a side of a branch
 * on scalars, a term's value. Each possible answer is tried in turn, and a rejection backtracks to
 * the latest decision that has one left. Every completion agrees with one answer at each decision,
 * so a search that runs out has shown that none is valid. The other files here only ever remove
 * answers that no valid completion has. */
#include "solver/heap/search_steps.h"

#include "machine/run/profile.h"
#include "solver/heap/self_check.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"

/* An invariant may size an array by a count that it checks only later. */
static bool has_many_values(void *search, Term term, size_t many, Range *range) {
    return path_has_many_values(((Search *)search)->path, term, many, range);
}

static void on_address_use(void *search, Location line, bool takes_bits) {
    note_address_use(((Search *)search)->context, line, takes_bits);
}

Search *search_new(const HeapContext *context, Input *input, Purpose purpose) {
    const Layout *layout = context->layout;
    Search *search = xcalloc(1, sizeof *search);
    *search = (Search){
        .context = context,
        .purpose = purpose,
        .input = input,
        .path = path_solver_new(layout->terms, context->path_mode, context->path_statistics),
        .symbols = {.terms = layout->terms},
        .probed = {.terms = layout->terms},
    };
    search->machine = machine_new(&(MachineOptions){
        .input = input,
        .facts = path_facts(search->path),
        .symbols = &search->symbols,
        .opens_huge_sizes = true,
        .reads = uses(search->context, TECHNIQUE_SPLITTING) ? READS_DEFER : READS_RESOLVE,
        .logs_reads = purpose == PURPOSE_STRUCTURES,
        .ignored = context->ignored,
        .max_steps = context->max_steps,
        .bounds = context->bounds,
        .any_layout = context->any_layout,
        .breaks_in = SPECULATION_LOOKAHEAD,
        .take_only_side = take_only_side,
        .has_many_values = has_many_values,
        .on_address_use = on_address_use,
        .context = search,
    });
    site_table_init(&search->sites, context, layout->program);
    machine_start(search->machine, context->conjunction, NULL);
    machine_mark(search->machine, &search->machine_start);
    search->path_start = path_mark(search->path);
    return search;
}

void search_free(Search *search) {
    if (!search)
        return;
    self_check_free(search->self_check);
    phases_free(&search->phases);
    machine_free(search->machine);
    path_solver_free(search->path);
    run_variables_free(&search->symbols);
    run_variables_free(&search->probed);
    site_table_free(&search->sites);
    survey_release(search->survey);
    STACK_FREE(search->forks);
    STACK_FREE(search->skipped);
    STACK_FREE(search->answers);
    STACK_FREE(search->pending_splits);
    free(search);
}

static void take_up_survey(Search *search) {
    const HeapContext *context = search->context;
    if (search->survey || !survey_is_of_use(context) ||
        (search->purpose == PURPOSE_QUERY && search_work(search) < tuning.survey_delay))
        return;
    search->survey = survey_acquire(context);
    machine_replace_code(search->machine, search->survey->program, search->survey->phases.is_start);
    site_table_free(&search->sites);
    site_table_init(&search->sites, context, search->survey->program);
    search->sites.is_surveyed = true;
}

void search_start_at(Search *search, size_t first_condition) {
    machine_undo(search->machine, &search->machine_start);
    phases_undo(&search->phases, 0);
    search->phases.looks = 0;
    take_up_survey(search);
    bool is_ranked = search->survey && search->purpose != PURPOSE_EXAMPLE &&
                     search->purpose != PURPOSE_SELF_CHECK;

    begin_first_pass(search, is_ranked ? search->survey->tactic : TACTIC_PLAIN);
    search->focus = (Focus){0};
    path_undo(search->path, search->path_start);
    search->forks.count = search->answers.count = 0;
    search->log_start = search->input->log.count;
    search->first_condition = first_condition;
    search->branch = (BranchState){.part_link = NO_SLOT};
    search->wants_pool_object = search->has_looked = search->is_cut = false;
    search->back_offs = NULL;
    search->alias_site = NULL;
    search->pending_splits.count = 0;

    Answer answer = ANSWER_YES;
    FOR_EACH (record, search->input->log)
        if (answer == ANSWER_YES && (record->kind == RECORD_GUARD ||
                                     (record->kind == RECORD_CONDITION &&
                                      record >= search->input->log.items + first_condition)))
            answer = path_try(search->path, (Term)record->value);
    search->must_backtrack = answer != ANSWER_YES;
    search->is_lost = answer == ANSWER_UNKNOWN;
    if (search->is_lost)
        search_give_up(search, unknown_answer_message(false));
}

void search_use_tactic(Search *search, Tactic tactic) {
    assert(!search->forks.count);
    begin_first_pass(search, tactic);
}

static bool is_in_focus(void *context, uint32_t slot) {
    const Search *search = context;
    const Layout *layout = search->context->layout;
    uint32_t holder = layout->slots.items[slot].holder;
    const Shape *shape = layout->objects.items[holder].shape;
    return shape == search->focus.shapes[0] || shape == search->focus.shapes[1] ||
           search->input->position[holder] >= search->focus.first_new;
}

void search_focus(Search *search, const Record *last) {
    assert(last->kind == RECORD_BIND && !search->forks.count);
    const Layout *layout = search->context->layout;
    uint32_t holder = layout->slots.items[last->slot].holder,
             target = layout_object_at(layout, last->value);
    if (tactics[search->tactic].first_pass != PASS_REAL)
        begin_first_pass(search,
                         tactics[search->tactic].is_late ? TACTIC_LATE_AS_READ : TACTIC_AS_READ);
    machine_relax(search->machine, is_in_focus);
    search->focus = (Focus){{layout->objects.items[holder].shape,
                             target == NO_OBJECT ? NULL : layout->objects.items[target].shape},
                            search->input->met.count};
}

void search_stop(Search *search) {
    input_undo(search->input, search->log_start);
}

/* The parts of a look that are due now, if any. */
static LookParts parts_to_look_at(Search *search) {
    if (search->tactic == TACTIC_MIRROR || search->has_looked || search->branch.is_accepted ||
        !uses(search->context, TECHNIQUE_LOOKAHEAD))
        return 0;
    if (!search->back_offs || search->purpose == PURPOSE_EXAMPLE)
        return ~0U;
    LookParts due = !is_resting(&search->back_offs[0].whole);
    for (size_t i = 0; i < search->phases.count; i++)
        if (phase_can_look(&search->phases.items[i]) &&
            !is_resting(&search->back_offs[i + 1].whole))
            due |= 2U << i;
    return due;
}

static void note_proposed(void *context, Term variable) {
    Search *search = context;
    search->branch.proposed |= variable_bit(search->machine->terms, variable);
}

/* Forks on a condition that a look has met. It may have been settled since. */
static Progress propose(Search *search, Term condition, Site *site) {
    Answer answers[2];
    term_visit_variables(search->machine->terms, condition, note_proposed, search);
    path_check_both(search->path, condition, answers);
    if (answers[0] == ANSWER_YES && answers[1] == ANSWER_YES)
        return fork_on_bit(
            search,
            &(Question){.kind = FORK_TERM, .term = condition, .site = site, .is_proposal = true},
            false);
    if (answers[0] == ANSWER_UNKNOWN || answers[1] == ANSWER_UNKNOWN)
        return search_give_up(search, unknown_answer_message(false));
    path_note(search->path, condition, answers[1] == ANSWER_YES);
    return PROGRESS_ON;
}

static Progress ask(Search *search, const Question *question);

static Progress look_first(Search *search, Site *site, LookParts parts) {
    Term condition;
    uint32_t link;
    TechniqueCount *count = count_of(search->context, TECHNIQUE_LOOKAHEAD);
    uint64_t start = search_work(search);
    Progress progress = look_ahead(search, parts, &condition, &link);
    count->work += search_work(search) - start;
    count->gain += progress == PROGRESS_REJECTED;
    search->has_looked = true;
    if (progress == PROGRESS_ON && link != NO_SLOT && !search->machine->speculation)
        return ask(search, &(Question){.kind = FORK_LINK, .slot = link});
    return progress == PROGRESS_ON && condition ? propose(search, condition, site) : progress;
}

/* What is better done before forking on the machine's question, which it then asks again if it
 * still needs to. PROGRESS_OPEN if there is nothing. */
static Progress before_fork(Search *search, const Question *question) {
    if (search->alias_site)
        search->alias_site->has_dear_aliases = true;
    /* With no new object to choose, a look with forecasts costs more than it can spare. */
    bool is_full = tactics[search->tactic].forecasts && question->kind == FORK_EQUALS &&
                   !input_has_room(search->input, question->slot);
    LookParts parts = is_full && search->branch.has_looked_full ? 0 : parts_to_look_at(search);
    if (parts) {
        search->branch.has_looked_full |= is_full;
        return look_first(search, question->site, parts);
    }
    if (!search->pending_splits.count || search->branch.is_accepted ||
        (question->kind != FORK_LINK && question->kind != FORK_EQUALS))
        return PROGRESS_OPEN;
    uint32_t holder = search->context->layout->slots.items[question->slot].holder;
    FOR_EACH (split, search->pending_splits)
        if (split->holder == holder && !facts_find(path_facts(search->path), split->condition))
            return propose(search, split->condition, question->site);
    return PROGRESS_OPEN;
}

/* PROGRESS_OPEN if the link is to be forked on now. What kept the probe from ruling out its aliases
 * is better decided once than for each of them. */
static Progress probe_if_due(Search *search, const Question *question, size_t first) {
    Site *site = question->site;
    if (!site || !site->has_dear_aliases ||
        search->answers.count - first <= tuning.unprobed_values ||
        !uses(search->context, TECHNIQUE_ALIASES) || search->purpose == PURPOSE_EXAMPLE ||
        is_resting(&site->probes))
        return PROGRESS_OPEN;
    TechniqueCount *count = count_of(search->context, TECHNIQUE_ALIASES);
    uint64_t start = search_work(search);
    size_t dropped;
    uint32_t sibling;
    Progress progress = drop_aliases(search, question->slot, first, &dropped, &sibling);
    count->work += search_work(search) - start;
    count->gain += dropped;
    /* On a branch, the answer would be taken for that branch's. */
    if (progress == PROGRESS_ON && sibling != NO_SLOT &&
        !opcode_is_branch(machine_frame(search->machine)->pc->opcode)) {
        search->answers.count = first;
        return fork_on_bit(search, &(Question){.kind = FORK_EQUALS, .slot = sibling}, true);
    }
    note_outcome(&site->probes, progress == PROGRESS_REJECTED || dropped > 1);
    if (progress == PROGRESS_ON)
        return PROGRESS_OPEN;
    search->answers.count = first;
    return progress;
}

static Progress ask(Search *search, const Question *question) {
    const Site *site = question->site;
    const Event *event = &search->machine->event;
    size_t first = search->answers.count;
    if (question->kind == FORK_LINK) {
        const char *unsettled =
            search->context->layout->slots.items[question->slot].field->unsettled;
        if (unsettled)
            return search_give_up(search, xstrdup(unsettled));
        list_link_values(search, question->slot, site);
        Progress progress = probe_if_due(search, question, first);
        if (progress != PROGRESS_OPEN)
            return progress;
    } else if (question->kind == FORK_CHOICE) {
        for (int64_t value = event->low; value <= event->high; value++)
            PUSH(search->answers, (uint64_t)value);
    } else if (path_values(search->path, question->term, MAX_TERM_VALUES, &search->answers) ==
               ANSWER_UNKNOWN) {
        return search_give_up(search, unknown_answer_message(true));
    }
    size_t end = search->answers.count;
    if (end - first > 1) {
        search->answers.count = first;
        Progress progress = before_fork(search, question);
        if (progress != PROGRESS_OPEN)
            return progress;
        search->answers.count = end;
    }
    return fork_on(search, question, first);
}

static void note_overlooked(void *context, Term variable) {
    Search *search = context;
    uint32_t slot = layout_variable_slot(search->context->layout, variable);
    search->is_overlooked |= slot == NO_SLOT || !is_in_focus(search, slot);
}

static bool is_out_of_focus(Search *search) {
    const Machine *machine = search->machine;
    const Event *event = &machine->event;
    if (!machine->speculation)
        return false;
    if (search->pass.kind != PASS_REAL)
        return pass_skips_event(search);
    if (event->kind == EVENT_LINK || event->kind == EVENT_LINK_EQUALS)
        return !is_in_focus(search, event->slot);
    search->is_overlooked = event->kind != EVENT_CONDITION;
    if (event->kind == EVENT_CONDITION)
        term_visit_variables(machine->terms, event->term, note_overlooked, search);
    return search->is_overlooked;
}

static Progress decide(Search *search) {
    const Event *event = &search->machine->event;
    Site *site = current_site(&search->sites, search->machine);
    Question question = {FORK_TERM, event->slot, event->term, event->address, site, false};
    bool is_binary = event->kind == EVENT_CONDITION || event->kind == EVENT_LINK_EQUALS;

    Progress progress = is_binary ? settle_if_forced(search, site) : PROGRESS_OPEN;
    if (progress != PROGRESS_OPEN)
        return progress;
    if (is_out_of_focus(search)) {
        search->has_looked = false;
        return go_past(search, site);
    }
    if (is_binary) {
        question.kind = event->kind == EVENT_CONDITION ? FORK_TERM : FORK_EQUALS;
        progress = before_fork(search, &question);
        return progress == PROGRESS_OPEN
                   ? fork_on_bit(search, &question, question.kind == FORK_EQUALS)
                   : progress;
    }

    if (event->kind != EVENT_VALUE)
        question.kind = event->kind == EVENT_LINK ? FORK_LINK : FORK_CHOICE;
    return ask(search, &question);
}

static Progress run_invariants(Search *search) {
    Machine *machine = search->machine;
    bool is_real = search->pass.kind == PASS_REAL;
    /* A pass has one budget for all its forks. */
    machine_pause_at(machine,
                     lookahead_budget(search) + (is_real ? machine->state.costs.instructions : 0));
    EventKind kind = machine_run(machine);
    if (!is_real && (kind == EVENT_EXIT || kind == EVENT_UNSUPPORTED))
        return PROGRESS_OPEN;
    switch (kind) {
    case EVENT_RETURN:
        if (!machine->event.result.bits) {
            search->rejections++;
            return PROGRESS_REJECTED;
        }
        search->branch.is_accepted = true;
        return machine->speculation ? PROGRESS_OPEN : PROGRESS_ON;
    case EVENT_FAULT:
        search->rejections++;
        note_rejection(search->context->notes, machine);
        return PROGRESS_REJECTED;
    case EVENT_DROPPED:
        count_of(search->context, TECHNIQUE_EXITS)->gain +=
            machine_frame(machine)->pc->opcode == DO_REJECT;
        return PROGRESS_REJECTED;
    case EVENT_BREAKPOINT:
        machine_pass_breakpoint(machine);
        return PROGRESS_ON;
    case EVENT_PAUSED:
        return PROGRESS_OPEN;
    case EVENT_EXIT:
        return search_give_up(search, xstrdup("an invariant calls exit(0)"));
    case EVENT_UNSUPPORTED:
    case EVENT_STOPPED:
        return search_give_up(search, machine_describe(machine));
    default:
        return decide(search);
    }
}

static Progress meet_obligation(Search *search) {
    Question question;
    Obligation end = next_obligation(search, &question);
    if (end == OBLIGATION_NONE || end == OBLIGATION_HOPELESS)
        return end == OBLIGATION_NONE ? PROGRESS_FOUND : PROGRESS_REJECTED;
    search->branch.is_existential |=
        end == OBLIGATION_EXISTENTIAL && search->purpose == PURPOSE_STRUCTURES;
    return ask(search, &question);
}

SearchResult search_next(Search *search, uint64_t work_limit) {
    while (search_work(search) <= work_limit) {
        if (search->must_backtrack && !search->forks.count) {
            if (search->is_cut)
                give_up_cut_run(search);
            return search->is_lost || search->is_cut ? SEARCH_UNKNOWN : SEARCH_EXHAUSTED;
        }
        search->events++;
        Progress progress;
        if (stop_reason)
            progress = search_give_up(search, xstrdup(stop_description()));
        else if (search->must_backtrack)
            progress = backtrack(search);
        else
            progress =
                search->branch.is_accepted ? meet_obligation(search) : run_invariants(search);
        if (progress == PROGRESS_OPEN && search->pass.kind != PASS_REAL) {
            begin_next_pass(search);
            progress = PROGRESS_ON;
        }
        if (progress == PROGRESS_ON && search->context->part && has_left_part(search))
            progress = PROGRESS_REJECTED;
        profile_sample(search->machine, ACTIVITY_SEARCH);
        search->must_backtrack = progress != PROGRESS_ON;
        search->context->statistics->candidates += search->must_backtrack;
        if (search->must_backtrack)
            TRACE("  %*s%s", (int)search->forks.count + 1, "",
                  progress == PROGRESS_FOUND      ? "accepted"
                  : progress == PROGRESS_REJECTED ? "rejected"
                                                  : "unknown");
        if (progress == PROGRESS_UNKNOWN || progress == PROGRESS_OPEN)
            return SEARCH_UNKNOWN;
        if (progress == PROGRESS_FOUND) {
            if (diagnostics.self_check)
                self_check_completion(search);
            while (search->forks.count && TOP(search->forks).branch.is_existential)
                drop_fork(search);
            return SEARCH_FOUND;
        }
    }
    return SEARCH_PAUSED;
}
