/* An invariant may read a child's key long before it visits the child, and only the visit shows
 * that the link cannot lead to an object met before. Each of those *aliases* would take a look of
 * its own. One *probe* serves for them all: a lookahead in which the link stays open.
 *
 * A number that is loaded through the link becomes a new variable, and the probe gathers what every
 * accepting run demands of it. An alias is out if its own number there cannot meet that. It is out
 * too if both it and the link must be new to one lh_set. */
#include "solver/heap/search_steps.h"

#include "machine/program/calls.h"

enum { MAX_LOADS = 8 };

typedef struct {
    int64_t offset;
    unsigned width;
    Term variable;
} Load;

typedef struct Probe {
    uint32_t slot;
    size_t first, count; /* The aliases, among the search's answers. */
    bool *is_out;
    Load loads[MAX_LOADS];
    unsigned load_count;
    Value *loaded;      /* By load, and then by alias. */
    uint32_t set;       /* To which the link was new, or 0. */
    uint32_t sibling;   /* Or NO_SLOT: the first other link of the holder that may be null. */
    uint64_t passed_at; /* 1 + the count of instructions at one that may overlook the link. */
} Probe;

static bool is_probed(void *context, uint32_t slot) {
    const Search *search = context;
    return slot == search->probe->slot &&
           search->probe->passed_at != search->machine->state.costs.instructions + 1;
}

/* Whether each alias has a number there. */
static bool read_numbers(Search *search, const Instruction *load, Value *values) {
    const Probe *probe = search->probe;
    for (size_t i = 0; i < probe->count; i++) {
        Address place = search->answers.items[probe->first + i] + (uint64_t)load->offset;
        uint32_t at;
        if (!memory_locate(&search->machine->memory, place, load->width / 8U, false, &at) ||
            !machine_read(search->machine, at, load->width / 8U, &values[i]) ||
            (values[i].kind != VALUE_TERM &&
             (values[i].kind != VALUE_CONCRETE || is_address(values[i].bits))))
            return false;
    }
    return true;
}

static bool are_same(const Value *a, const Value *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].kind != b[i].kind || a[i].bits != b[i].bits)
            return false;
    return true;
}

/* The variable that stands for what the machine is about to load through the link, or 0. */
static Term variable_for(Search *search, const Instruction *load) {
    Probe *probe = search->probe;
    Value *values = probe->loaded + probe->load_count * probe->count;
    if (!read_numbers(search, load, values))
        return 0;
    /* The invariant may have written there since. */
    for (unsigned i = 0; i < probe->load_count; i++)
        if (probe->loads[i].offset == load->offset && probe->loads[i].width == load->width &&
            are_same(probe->loaded + i * probe->count, values, probe->count))
            return probe->loads[i].variable;
    if (probe->load_count == MAX_LOADS)
        return 0;
    Term variable = run_variables_draw(&search->probed, probe->load_count, load->width,
                                       (Range){0, width_mask(load->width), 1});
    probe->loads[probe->load_count++] = (Load){load->offset, load->width, variable};
    return variable;
}

/* After a gap the set's size is havocked, and so is the result of an addition. */
static void note_later_member(Search *search, const Site *site) {
    Probe *probe = search->probe;
    Machine *machine = search->machine;
    const Function *function = machine_frame(machine)->function;
    const Instruction *branch = machine_frame(machine)->pc;
    const Membership *last = &TOP(machine->memory.memberships);
    if (branch == function->code || last->set != probe->set ||
        machine->added_at != machine->state.costs.instructions || !site_dooms(site - 1, false))
        return;
    for (size_t i = 0; i < probe->count; i++)
        probe->is_out[i] |= search->answers.items[probe->first + i] == last->address;
}

bool probe_takes_event(Search *search, const Site *site) {
    Probe *probe = search->probe;
    Machine *machine = search->machine;
    const Event *event = &machine->event;
    if (event->kind == EVENT_HAVOC && probe->set) {
        note_later_member(search, site);
        return probe_is_over(search);
    }
    const Slot *slots = search->context->layout->slots.items;
    if (event->kind == EVENT_LINK_EQUALS && !event->address && !site->doomed &&
        probe->sibling == NO_SLOT && event->slot != probe->slot &&
        slots[event->slot].holder == slots[probe->slot].holder)
        probe->sibling = event->slot;
    if (event->kind != EVENT_LINK || !is_probed(search, event->slot))
        return false;
    probe->passed_at = machine->state.costs.instructions + 1;
    const Instruction *instruction = machine_frame(machine)->pc;
    if (event->set && site_dooms(site, false)) {
        probe->set = event->set;
        for (size_t i = 0; i < probe->count; i++)
            probe->is_out[i] |= memory_set_has(&machine->memory, probe->set,
                                               search->answers.items[probe->first + i]);
    } else if (instruction->opcode == DO_LOAD) {
        Value pointer = machine_operand(machine, instruction->a);
        Term variable = pointer.kind == VALUE_LINK && pointer.bits == probe->slot
                            ? variable_for(search, instruction)
                            : 0;
        if (variable)
            machine_skip_load(machine, variable);
    }
    return true;
}

bool probe_is_over(const Search *search) {
    return !memchr(search->probe->is_out, false, search->probe->count);
}

static bool meets_demands(Search *search, size_t alias) {
    const Probe *probe = search->probe;
    Terms *terms = search->machine->terms;
    Address address = search->answers.items[probe->first + alias];
    if (input_is_open(search->input, probe->slot)
            ? !input_admits(search->input, probe->slot, address)
            : search->input->values[probe->slot].bits != address)
        return false;
    PathMark mark = path_mark(search->path);
    Answer answer = ANSWER_YES;
    for (unsigned i = 0; i < probe->load_count && answer == ANSWER_YES; i++) {
        const Load *load = &probe->loads[i];
        Value value = probe->loaded[i * probe->count + alias];
        answer =
            path_try(search->path, value.kind == VALUE_TERM
                                       ? term_binary(terms, OP_EQ, load->variable, (Term)value.bits)
                                       : term_has_value(terms, load->variable, value.bits));
        search->events++;
    }
    path_undo(search->path, mark);
    return answer != ANSWER_NO;
}

static Progress run_probe(Search *search, Probe *probe) {
    TrialMark mark;
    search->probe = probe;
    begin_trial(search, &mark);
    machine_relax(search->machine, is_probed);
    Progress progress = look_blindly(search);
    for (size_t i = 0; progress == PROGRESS_ON && i < probe->count; i++)
        probe->is_out[i] = probe->is_out[i] || !meets_demands(search, i);
    end_trial(search, &mark);
    search->probe = NULL;
    return progress;
}

bool is_alias(const Input *input, Address value) {
    uint32_t object = layout_object_at(input->layout, value);
    return object != NO_OBJECT && input->position[object] != NO_OBJECT;
}

Progress drop_aliases(Search *search, uint32_t slot, size_t first, size_t *dropped,
                      uint32_t *sibling) {
    ValueList *answers = &search->answers;
    size_t end = answers->count;
    for (size_t i = first; i < end; i++) {
        Address value = answers->items[i];
        if (is_alias(search->input, value))
            PUSH(*answers, value);
    }
    Probe probe = {.slot = slot, .first = end, .count = answers->count - end, .sibling = NO_SLOT};
    probe.loaded = xcalloc(probe.count + 1, (MAX_LOADS + 1) * sizeof(Value) + sizeof(bool));
    probe.is_out = (bool *)(probe.loaded + (MAX_LOADS + 1) * probe.count);
    Progress progress = run_probe(search, &probe);
    size_t kept = first;
    for (size_t i = first, alias = 0; i < end; i++)
        if (!is_alias(search->input, answers->items[i]) || !probe.is_out[alias++])
            answers->items[kept++] = answers->items[i];
    free(probe.loaded);
    answers->count = kept;
    *dropped = end - kept;
    *sibling = probe.count - *dropped > 1 ? probe.sibling : NO_SLOT;
    return progress;
}
