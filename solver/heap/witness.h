/* A completion that a search found, kept for later queries. It stands for every input that agrees
 * with its bound links and satisfies its conditions. It uses the first objects of each shape. */
#pragma once

#include "solver/heap/search.h"

typedef struct {
    Term condition;
    uint64_t variables; /* See variable_bit. */
} Literal;

typedef struct {
    uint32_t count; /* Of its objects of this shape. */
    uint32_t shift; /* Slot s is values[s - shift]. */
} WitnessShape;

/* One malloc block. */
typedef struct {
    size_t size;
    Value *values; /* As in an Input, and concrete for a scalar that can have only one value. */
    WitnessShape *shapes;
    Literal *literals;
    uint32_t literal_count, object_count;
    bool limits_scalars;
} Witness;

/* Takes the search's present completion. With `is_exact` it keeps the conditions that were logged
 * from `first_record` on; the earlier ones must hold wherever it is used. */
Witness *witness_new(const Search *search, bool is_exact, size_t first_record);

/* Objects past those that it uses are wholly open. */
static inline Value witness_value(const Witness *witness, const Layout *layout, uint32_t object,
                                  uint32_t field) {
    const InputObject *holder = &layout->objects.items[object];
    const WitnessShape *shape = &witness->shapes[holder->shape_index];
    uint32_t slot = holder->first_slot + field;
    if (object - layout->first_object[holder->shape_index] < shape->count)
        return witness->values[slot - shape->shift];
    Term variable = layout->slots.items[slot].variable;
    return variable ? (Value){variable, VALUE_TERM} : (Value){slot, VALUE_LINK};
}
