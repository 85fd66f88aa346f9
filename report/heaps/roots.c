#include "report/heaps/roots.h"

typedef struct {
    const Objects *objects;
    bool *is_reached; /* By an object's place in the final heap. */
    ObjectList pending;
} Marking;

static bool mark(Marking *marking, const NamedObject *object) {
    if (!object || !object->final || object->final->is_freed)
        return false;
    bool *is_reached =
        &marking->is_reached[object->final - marking->objects->example->final_heap.items];
    if (*is_reached)
        return false;
    *is_reached = true;
    PUSH(marking->pending, object);
    return true;
}

static void mark_pending(Marking *marking) {
    while (marking->pending.count) {
        const FinalObject *final = POP(marking->pending)->final;
        for (uint64_t at = 0; final->bytes && at + sizeof(Address) <= final->size; at++) {
            Address bits;
            memcpy(&bits, final->bytes + at, sizeof bits);
            if (final->is_set[at] && is_address(bits))
                mark(marking, objects_find(marking->objects, bits));
        }
    }
}

/* The entry had a copy of it, and it is gone with the call. */
static bool is_passed_by_value(const Example *example, const FinalObject *final) {
    const ExampleObject *arguments = example->objects.items;
    for (size_t i = 0; i < arguments->shape->field_count && !example->calls.count; i++)
        if (example->space->entry->variables[i].is_by_value &&
            arguments->values[i] == final->address)
            return true;
    return false;
}

ObjectList find_roots(const Objects *objects) {
    Marking marking = {objects, xcalloc(objects->example->final_heap.count, sizeof(bool)), {0}};
    FOR_EACH (object, objects->list)
        if ((*object)->global)
            mark(&marking, *object);
    mark_pending(&marking);
    ObjectList roots = {0};
    FOR_EACH (object, objects->list) {
        const FinalObject *final = (*object)->final;
        if (final && !final->is_leaked && !is_passed_by_value(objects->example, final) &&
            mark(&marking, *object))
            PUSH(roots, *object);
        mark_pending(&marking);
    }
    STACK_FREE(marking.pending);
    free(marking.is_reached);
    return roots;
}
