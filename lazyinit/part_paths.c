/* An explorer that keeps to one part of the inputs meets each path that some input of the part
 * takes. A path that leaves too many links unread is met in several parts, and counts in just one:
 * that of the completion which gives each of those links its first possible value. */
#include "lazyinit/explorer_state.h"
#include "solver/heap/division.h"

void explorer_note_unread_links(const Explorer *explorer, bool **is_unread) {
    const Layout *layout = explorer->layout;
    if (!*is_unread)
        *is_unread = xcalloc(layout->slots.count, sizeof(bool));
    FOR_EACH (met, explorer->input->met) {
        const InputObject *object = &layout->objects.items[*met];
        for (uint32_t f = 0; f < object->shape->field_count; f++)
            if (input_is_open(explorer->input, object->first_slot + f))
                (*is_unread)[layout_first_slot(layout, object->first_slot + f)] = true;
    }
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
    explorer->context.survey = lender->context.survey;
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

bool path_counts_here(Explorer *explorer) {
    InputPart *part = explorer->context.part;
    Input *input = explorer->input;
    PartPlace place = part ? part_place(part, input) : PART_INSIDE;
    if (place != PART_OPEN)
        return place == PART_INSIDE;
    size_t size = input->log.count;
    HeapSolver *solver = begin_whole_queries(explorer);
    ValueList values = {0};
    while (place == PART_OPEN) {
        uint32_t slot = part->outline.slot;
        values.count = 0;
        input_alternatives(input, slot, false, &values);
        heap_filter_link(solver, slot, &values, 0);
        if (!values.count)
            break;
        input_bind(input, slot, values.items[0]);
        place = part_place(part, input);
    }
    STACK_FREE(values);
    input_undo(input, size);
    return place != PART_OUTSIDE;
}
