/* The invariants have returned true, but the input is a witness only if the links that they merely
 * narrowed can take a value, each demanding link is met, and each LH_MEMBER is reachable. */
#include "solver/heap/search_steps.h"

static bool ask_link(Question *question, uint32_t slot) {
    *question = (Question){.kind = FORK_LINK, .slot = slot};
    return true;
}

static bool find_narrowed_link(const Search *search, Question *question) {
    const Input *input = search->input;
    for (size_t at = search->log_start; at < input->log.count; at++) {
        const Record *record = &input->log.items[at];
        if (record->kind == RECORD_EXCLUDE && input_is_open(input, record->slot))
            return ask_link(question, record->slot);
    }
    return false;
}

static bool find_open_read(const Search *search, Question *question) {
    const Input *input = search->input;
    FOR_EACH (read, search->machine->reads) {
        const Slot *slot = &input->layout->slots.items[*read];
        if (input_is_open(input, *read))
            return ask_link(question, *read);
        if (slot->variable && slot->field && slot->field->is_enumerated &&
            !facts_find(path_facts(search->path), slot->variable)) {
            *question = (Question){.kind = FORK_TERM, .term = slot->variable};
            return true;
        }
    }
    return false;
}

static bool find_demanding_link(const Input *input, Question *question) {
    const Layout *layout = input->layout;
    FOR_EACH (met, input->met) {
        const InputObject *object = &layout->objects.items[*met];
        if (!layout->has_demanding_link[object->shape_index])
            continue;
        for (uint32_t f = 0; f < object->shape->field_count; f++)
            if (input_is_open(input, object->first_slot + f) &&
                link_is_demanding(&object->shape->fields[f]))
                return ask_link(question, object->first_slot + f);
    }
    return false;
}

/* Whether the link could lead to `shape` or, if that is NULL, to any pool. */
static bool could_lead_to(const Layout *layout, const Field *link, const Shape *shape) {
    const InputSpace *space = layout->space;
    bool *reached = xcalloc(space->shapes.count, sizeof *reached), leads = false;
    layout_reach(layout, link, reached);
    for (size_t s = 0; s < space->shapes.count; s++)
        leads |= reached[s] && (shape ? shape == &space->shapes.items[s]
                                      : space->shapes.items[s].pool != NO_POOL);
    free(reached);
    return leads;
}

typedef struct {
    STACK(uint32_t) objects;
    bool *has; /* By position among those met. */
} Reached;

static void reach(const Input *input, Reached *reached, uint32_t object) {
    if (object == NO_OBJECT || reached->has[input->position[object]])
        return;
    reached->has[input->position[object]] = true;
    PUSH(reached->objects, object);
}

/* The goal is that the unmarked parameters and the globals reach `goal` or, if that is NO_OBJECT,
 * that any parameter reaches a pool. Until then, any open link that could lead there is loose. */
static Obligation pursue(const Input *input, uint32_t goal, Question *question) {
    const Layout *layout = input->layout;
    const Shape *shape = goal == NO_OBJECT ? NULL : layout->objects.items[goal].shape;
    Reached reached = {.has = xcalloc(input->met.count, sizeof(bool))};
    FOR_EACH (met, input->met)
        if (*met == 0 || layout->objects.items[*met].shape->global)
            reach(input, &reached, *met);
    Obligation end = OBLIGATION_HOPELESS;
    for (size_t i = 0; i < reached.objects.count; i++) {
        const InputObject *object = &layout->objects.items[reached.objects.items[i]];
        for (uint32_t f = 0; f < object->shape->field_count; f++) {
            uint32_t slot = object->first_slot + f;
            if (shape && layout_mark(layout, slot) != MARK_NONE)
                continue;
            reach(input, &reached, input_target(input, slot));
            if (end == OBLIGATION_HOPELESS && input_is_open(input, slot) &&
                could_lead_to(layout, &object->shape->fields[f], shape) && ask_link(question, slot))
                end = OBLIGATION_EXISTENTIAL;
        }
    }
    if (shape && reached.has[input->position[goal]])
        end = OBLIGATION_NONE;
    STACK_FREE(reached.objects);
    free(reached.has);
    return end;
}

bool has_left_part(Search *search) {
    BranchState *branch = &search->branch;
    if (branch->is_in_part ||
        (branch->part_link != NO_SLOT && input_is_open(search->input, branch->part_link)))
        return false;
    InputPart *part = search->context->part;
    PartPlace place = part_place(part, search->input);
    branch->is_in_part = place == PART_INSIDE;
    branch->part_link = place == PART_OPEN ? part->outline.slot : NO_SLOT;
    return place == PART_OUTSIDE;
}

Obligation next_obligation(Search *search, Question *question) {
    const Input *input = search->input;
    const Layout *layout = input->layout;
    /* Whatever was narrowed was read. */
    if (search->purpose == PURPOSE_STRUCTURES ? find_open_read(search, question)
                                              : find_narrowed_link(search, question))
        return OBLIGATION_TELLING;
    InputPart *part = search->context->part;
    if (part && has_left_part(search))
        return OBLIGATION_HOPELESS;
    if (part && !search->branch.is_in_part && ask_link(question, search->branch.part_link))
        return OBLIGATION_TELLING;
    /* Members come first: no choice for the links of one that is out of reach can help. */
    for (uint32_t slot = 0; slot < layout->space->shapes.items[0].field_count; slot++) {
        uint32_t member = input_target(input, slot);
        if (member == NO_OBJECT || layout_mark(layout, slot) != MARK_MEMBER)
            continue;
        Obligation end = pursue(input, member, question);
        if (end != OBLIGATION_NONE)
            return end;
    }
    if (find_demanding_link(input, question))
        return OBLIGATION_EXISTENTIAL;
    return search->wants_pool_object && !input->pool_objects ? pursue(input, NO_OBJECT, question)
                                                             : OBLIGATION_NONE;
}
