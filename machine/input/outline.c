#include "machine/input/outline.h"

#include "support/fingerprint.h"

#include <string.h>

static void enter(Outline *outline, const Input *input, uint32_t index) {
    const InputObject *object = &input->layout->objects.items[index];
    const bool *has_field =
        outline->has_field + layout_first_slot(input->layout, object->first_slot);
    uint32_t count = (uint32_t)object->shape->field_count;
    /* A stack turns the order round. */
    bool is_reversed = outline->is_backwards == outline->is_by_levels;
    outline->is_seen.items[input->position[index]] = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t field = is_reversed ? count - 1 - i : i;
        if (has_field[field])
            PUSH(outline->waiting, object->first_slot + field);
    }
}

void outline_begin(Outline *outline, const Input *input) {
    outline->hash = outline->next = outline->waiting.count = 0;
    outline->turns = 0;
    outline->has_missed = false;
    STACK_RESERVE(outline->is_seen, input->met.count);
    memset(outline->is_seen.items, 0, input->met.count * sizeof(bool));
    for (size_t i = 0; i < input->root_met_count; i++)
        enter(outline, input, input->met.items[i]);
}

OutlineStep outline_next(Outline *outline, const Input *input) {
    while (outline->next < outline->waiting.count) {
        outline->slot =
            outline->is_by_levels ? outline->waiting.items[outline->next++] : POP(outline->waiting);
        if (input_is_open(input, outline->slot))
            return OUTLINE_OPEN;
        outline->object = input_target(input, outline->slot);
        bool is_new = outline->object != NO_OBJECT &&
                      !outline->is_seen.items[input->position[outline->object]];
        outline->hash =
            scramble(outline->hash + 1,
                     is_new ? input->layout->objects.items[outline->object].shape_index + 1 : 0);
        outline->turns += is_new && outline->has_missed;
        outline->has_missed = !is_new;
        if (is_new) {
            enter(outline, input, outline->object);
            return OUTLINE_OBJECT;
        }
    }
    return OUTLINE_END;
}

void outline_free(Outline *outline) {
    free(outline->has_field);
    STACK_FREE(outline->waiting);
    STACK_FREE(outline->is_seen);
}
