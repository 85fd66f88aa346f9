/* Decisions that need no fork, because the other outcome is doomed or infeasible. */
#include "solver/heap/search_steps.h"

#include "machine/run/watch.h"
#include "support/stop.h"

char *unknown_answer_message(bool had_many_values) {
    if (stop_reason)
        return xstrdup(stop_description());
    return had_many_values
               ? xformat("a size, index or other value that must be concrete here can take more "
                         "than %d values; bound it in a .fin file or with lh_assume",
                         MAX_TERM_VALUES)
               : xstrdup("Z3 could not decide a condition");
}

char *many_forks_message(const char *subject, int limit) {
    return xformat(
        "%s forks more than %d times in one run; if this loop counts up to a scalar of the "
        "input, bound that in a .fin file, as in `list.size in 0 .. scope`",
        subject, limit);
}

Progress search_give_up_at(Search *search, Location location, char *message) {
    if (search->purpose == PURPOSE_INDEX || search->focus.first_new)
        free(message);
    else
        remarks_add(search->context->gaps, location, message);
    return PROGRESS_UNKNOWN;
}

Progress search_give_up(Search *search, char *message) {
    return search_give_up_at(
        search, stop_reason ? (Location){0} : machine_location(search->machine), message);
}

void note_rejection(RemarkList *notes, const Machine *machine) {
    Location location = machine_location(machine);
    if (remarks_mention(notes, location))
        return;
    char *fault = machine_describe(machine);
    remarks_add(notes, location,
                xformat("the invariant rejects some candidates by a fault (%s): %s",
                        fault_names[machine->event.fault], fault));
    free(fault);
}

static Progress progress_of(Search *search, Answer answer) {
    if (answer == ANSWER_UNKNOWN)
        return search_give_up(search, unknown_answer_message(false));
    return answer == ANSWER_YES ? PROGRESS_ON : PROGRESS_REJECTED;
}

static Progress try_condition(Search *search, Term condition) {
    Answer answer = path_try(search->path, condition);
    if (answer == ANSWER_YES)
        input_assume(search->input, condition);
    return progress_of(search, answer);
}

Progress search_assume(Search *search, Term condition) {
    if (!condition)
        return PROGRESS_ON;
    const TermNode *node = term_node(search->machine->terms, condition);
    const Fact *fact =
        facts_find(path_facts(search->path), node->kind == TERM_NOT ? node->a : condition);
    if (fact)
        return (fact->value != 0) == (node->kind != TERM_NOT) ? PROGRESS_ON : PROGRESS_REJECTED;
    search->events++;
    return try_condition(search, condition);
}

Progress search_bind(Search *search, uint32_t slot, Address value) {
    Term guard = input_bind(search->input, slot, value);
    return guard ? progress_of(search, path_try(search->path, guard)) : PROGRESS_ON;
}

Progress search_equate(Search *search, uint32_t slot, Address value, bool is_equal) {
    if (machine_frame(search->machine)->pc->opcode == DO_BRANCH_EQ)
        machine_branch(search->machine, is_equal);
    if (is_equal)
        return search_bind(search, slot, value);
    count_of(search->context, TECHNIQUE_SPLITTING)->gain++;
    input_exclude(search->input, slot, value);
    return PROGRESS_ON;
}

/* `outcome` is the instruction's: the side of a branch, or true for passing a check. */
static Progress require(Search *search, bool outcome) {
    const Event *event = &search->machine->event;
    Terms *terms = search->machine->terms;
    Term condition = outcome == event->is_negated ? term_not(terms, event->term) : event->term;
    if (event->role == ROLE_CHECK &&
        !remarks_mention(search->context->notes, machine_location(search->machine)) &&
        path_check(search->path, term_not(terms, condition)) == ANSWER_YES)
        note_rejection(search->context->notes, search->machine);
    Progress progress = try_condition(search, condition);
    if (progress == PROGRESS_ON && event->role == ROLE_BRANCH)
        machine_branch(search->machine, outcome);
    return progress;
}

/* Every accepting run passes the calls that the machine is in. */
static Progress assume_floor(Search *search) {
    Machine *machine = search->machine;
    const Layout *layout = search->context->layout;
    Address node;
    const Floor *floor = current_floor(&search->sites, machine, &node);
    uint32_t object = floor ? layout_object_at(layout, node) : NO_OBJECT;
    Value number;
    if (object == NO_OBJECT || layout->objects.items[object].shape->global ||
        !machine_peek(machine, node + (uint64_t)floor->offset, floor->width / 8, &number) ||
        (number.kind != VALUE_TERM && number.kind != VALUE_CONCRETE))
        return PROGRESS_ON;
    Term value = number.kind == VALUE_TERM
                     ? (Term)number.bits
                     : term_constant(machine->terms, floor->width, number.bits);
    if (term_node(machine->terms, value)->width != floor->width)
        return PROGRESS_ON;
    size_t known = search->input->log.count;
    Progress progress = search_assume(search, floor_condition(machine->terms, floor, value));
    count_of(search->context, TECHNIQUE_FLOORS)->gain +=
        progress == PROGRESS_REJECTED || search->input->log.count > known;
    return progress;
}

Progress settle_if_forced(Search *search, const Site *site) {
    const Event *event = &search->machine->event;
    bool is_link = event->kind == EVENT_LINK_EQUALS;
    Progress on_floor = is_link ? assume_floor(search) : PROGRESS_ON;
    if (on_floor != PROGRESS_ON)
        return on_floor;
    if (!is_link && (event->role == ROLE_CHECK || event->role == ROLE_REQUIRED))
        return require(search, true);
    /* A builtin can compare links too, but a call's site speaks of its result. */
    bool site_applies = is_link ? machine_frame(search->machine)->pc->opcode == OP_EQ ||
                                      machine_frame(search->machine)->pc->opcode == DO_BRANCH_EQ
                                : event->role == ROLE_BRANCH;
    if (site_applies && (site_dooms(site, false) || site_dooms(site, true))) {
        bool outcome = site_dooms(site, false);
        count_of(search->context, TECHNIQUE_REJECTION)->gain++;
        if (site_dooms(site, outcome))
            return PROGRESS_REJECTED;
        return is_link ? search_equate(search, event->slot, event->address, outcome)
                       : require(search, outcome);
    }
    if (is_link)
        return PROGRESS_OPEN;
    Answer answers[2];
    path_check_both(search->path, event->term, answers);
    if (answers[0] == ANSWER_UNKNOWN || answers[1] == ANSWER_UNKNOWN)
        return progress_of(search, ANSWER_UNKNOWN);
    if (answers[0] == answers[1])
        return PROGRESS_OPEN;
    path_note(search->path, event->term, answers[1] == ANSWER_YES);
    return PROGRESS_ON;
}
