#include "machine/input/canonical.h"

#include <string.h>

/* Past the list lies, for each position among the objects met, its place in the list. */
static uint32_t *places_of(const Input *input, const ObjectList *order) {
    return order->items + input->met.count;
}

static void enlist(const Input *input, ObjectList *order, uint32_t object) {
    if (object == NO_OBJECT || places_of(input, order)[input->position[object]] != NO_OBJECT)
        return;
    places_of(input, order)[input->position[object]] = (uint32_t)order->count;
    order->items[order->count++] = object;
}

void canonical_order(const Input *input, ObjectList *order) {
    STACK_RESERVE(*order, 2 * input->met.count + 1);
    memset(places_of(input, order), 0xff, input->met.count * sizeof(uint32_t));
    order->count = 0;
    size_t done = 0;
    /* The roots were met first. */
    FOR_EACH (met, input->met) {
        for (enlist(input, order, *met); done < order->count; done++) {
            const InputObject *object = &input->layout->objects.items[order->items[done]];
            for (uint32_t f = 0; f < object->shape->field_count; f++)
                enlist(input, order, input_target(input, object->first_slot + f));
        }
    }
}

Fingerprint canonical_fingerprint(const Input *input, const Facts *facts, ObjectList *order) {
    const Layout *layout = input->layout;
    canonical_order(input, order);
    Fingerprint print = {0};
    FOR_EACH (listed, *order) {
        const InputObject *object = &layout->objects.items[*listed];
        print = fingerprint_append(print, (uint64_t)object->shape_index << 32 | UINT32_MAX);
        for (uint32_t f = 0; f < object->shape->field_count; f++) {
            Value value = input->values[object->first_slot + f];
            const Fact *fact =
                facts && value.kind == VALUE_TERM && object->shape->fields[f].is_enumerated
                    ? facts_find(facts, (Term)value.bits)
                    : NULL;
            if (!fact && value.kind != VALUE_CONCRETE)
                continue;
            uint32_t target = fact ? NO_OBJECT : layout_object_at(layout, value.bits);
            if (target != NO_OBJECT)
                value.bits = object_address(layout->base +
                                            places_of(input, order)[input->position[target]]) +
                             (uint64_t)address_offset(value.bits);
            print =
                fingerprint_append(fingerprint_append(print, f), fact ? fact->value : value.bits);
        }
    }
    return print;
}
