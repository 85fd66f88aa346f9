/* An explorer that keeps to one part of the inputs meets each path that some input of the part
 * takes. A path that leaves too many links unread is met in several parts, and counts in just one:
 * that of the completion which gives each of those links its first possible value. */
#include "lazyinit/explorer_state.h"
#include "solver/heap/division.h"
#include "solver/heap/survey.h"

/* A link that is overwritten unread mostly has just one possible value, such as the child whose
 * parent link the path has followed. That is as good as read. */
void explorer_note_unread_links(Explorer *explorer, bool **is_unread) {
    const Layout *layout = explorer->layout;
    if (!*is_unread)
        *is_unread = xcalloc(layout->slots.count, sizeof(bool));
    ValueList values = {0};
    for (size_t met = 0; met < explorer->input->met.count; met++) {
        const InputObject *object = &layout->objects.items[explorer->input->met.items[met]];
        for (uint32_t f = 0; f < object->shape->field_count; f++) {
            uint32_t slot = object->first_slot + f;
            bool *is_marked = &(*is_unread)[layout_first_slot(layout, slot)];
            if (*is_marked || !input_is_open(explorer->input, slot))
                continue;
            values.count = 0;
            input_alternatives(explorer->input, slot, false, &values);
            heap_filter_link(exact_solver(explorer), slot, &values, 0);
            *is_marked = values.count != 1;
        }
    }
    STACK_FREE(values);
}

bool explorer_can_keep_to_part(const Explorer *explorer) {
    return has_invariants_to_ask(explorer) && explorer->layout->space->pools.count;
}

uint64_t explorer_keep_to_part(Explorer *explorer, const bool *is_unread, uint32_t index,
                               uint32_t count) {
    assert(!explorer->exact && explorer_can_keep_to_part(explorer));
    explorer->whole_context = explorer->context;
    explorer->context.part = division_part(&explorer->context, is_unread, index, count);
    return explorer->context.part ? part_division_hash(explorer->context.part, explorer->layout) | 1
                                  : 0;
}

void explorer_borrow_survey(Explorer *explorer, const Explorer *lender) {
    assert(!explorer->exact && !lender->exact);
    /* A copy, since what its searches learn must not reach the lender's. */
    survey_release(survey_acquire(&lender->context));
    *explorer->context.survey = *lender->context.survey;
}

HeapSolver *begin_whole_queries(Explorer *explorer) {
    InputPart *part = explorer->context.part;
    if (!part || part_place(part, explorer->input) == PART_INSIDE)
        return exact_solver(explorer);
    if (!explorer->whole)
        explorer->whole = heap_solver_new(&explorer->whole_context, explorer->input, SOLVE_EXACTLY);
    FOR_EACH (condition, explorer->implied_by_part)
        input_assume(explorer->input, *condition);
    return explorer->whole;
}

/* Returns false if it has none. Each query pays towards an index of all inputs, so it asks about
 * as few values at a time as a filter takes. */
static bool bind_first_possible(Input *input, HeapSolver *solver, uint32_t slot) {
    ValueList values = {0}, possible = {0};
    input_alternatives(input, slot, false, &values);
    for (size_t i = 0; i < values.count && !possible.count; i += 2) {
        PUSH(possible, values.items[i]);
        if (i + 1 < values.count)
            PUSH(possible, values.items[i + 1]);
        heap_filter_link(solver, slot, &possible, 0);
    }
    bool has_value = possible.count;
    if (has_value)
        input_bind(input, slot, possible.items[0]);
    STACK_FREE(values);
    STACK_FREE(possible);
    return has_value;
}

bool path_counts_here(Explorer *explorer) {
    InputPart *part = explorer->context.part;
    Input *input = explorer->input;
    PartPlace place = part ? part_place(part, input) : PART_INSIDE;
    if (place != PART_OPEN)
        return place == PART_INSIDE;
    size_t size = input->log.count;
    HeapSolver *solver = begin_whole_queries(explorer);
    while (place == PART_OPEN && bind_first_possible(input, solver, part->outline.slot))
        place = part_place(part, input);
    input_undo(input, size);
    return place != PART_OUTSIDE;
}
