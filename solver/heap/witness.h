/* A completion that a search found, kept for later queries. It stands for every input that agrees
 * with its bound links and satisfies its conditions. It uses the first objects of each shape. */
#pragma once

#include "solver/heap/search.h"
#include "support/fingerprint.h"

typedef struct {
    Term condition;
    uint64_t variables; /* See variable_bit. */
} Literal;

typedef struct {
    uint32_t count; /* Of its objects of this shape. */
    uint32_t shift; /* Slot s has value number s - shift. */
} WitnessShape;

enum { WITNESS_ROW = 16 };

/* One malloc block, which may point into an earlier witness's. */
typedef struct {
    size_t size;
    /* Its values, WITNESS_ROW to a row: as in an Input, and concrete for a scalar that can have
     * only one value. */
    const Value **rows;
    WitnessShape *shapes;
    const Literal *literals;
    /* Of what its literals were made from: the last condition's record, and the pinned scalars. */
    Fingerprint source;
    uint32_t literal_count, object_count, row_count;
    bool limits_scalars;
} Witness;

/* Takes the search's present completion. With `is_exact` it keeps the conditions that were logged
 * from `first_record` on; the earlier ones must hold wherever it is used. What it has in common
 * with `previous` it shares. That is NULL, or was taken likewise from the same search and outlives
 * it. */
Witness *witness_new(const Search *search, bool is_exact, size_t first_record,
                     const Witness *previous);

/* The holder goes with the slot, since looking it up again slows a pass over an index. */
typedef struct {
    uint32_t holder, slot;
} HeldSlot;

/* Where it keeps the value of a slot. NULL for an object past those that it uses. */
static inline const Value *witness_place(const Witness *witness, const Layout *layout,
                                         HeldSlot at) {
    uint32_t shape_index = layout->objects.items[at.holder].shape_index;
    const WitnessShape *shape = &witness->shapes[shape_index];
    uint32_t number = at.slot - shape->shift;
    return at.holder - layout->first_object[shape_index] < shape->count
               ? &witness->rows[number / WITNESS_ROW][number % WITNESS_ROW]
               : NULL;
}

/* Objects past those that it uses are wholly open. */
static inline Value witness_value(const Witness *witness, const Layout *layout, HeldSlot at) {
    const Value *place = witness_place(witness, layout, at);
    if (place)
        return *place;
    Term variable = layout->slots.items[at.slot].variable;
    return variable ? (Value){variable, VALUE_TERM} : (Value){at.slot, VALUE_LINK};
}
