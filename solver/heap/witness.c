#include "solver/heap/witness.h"

typedef struct {
    const Search *search;
    uint64_t variables;
} Pinning;

static Term pin_variable(void *context, Term variable) {
    Pinning *pinning = context;
    Terms *terms = pinning->search->machine->terms;
    uint64_t value;
    if (path_pins(pinning->search->path, variable, &value))
        return term_constant(terms, term_node(terms, variable)->width, value);
    pinning->variables |= variable_bit(terms, variable);
    return variable;
}

/* Where a witness is put together, before its size is known. */
typedef struct {
    Witness head;
    WitnessShape *shapes;
    Value *values;
    Literal *literals;
} Draft;

static void pin_values(Draft *draft, const Search *search) {
    for (Value *value = draft->values;
         value < draft->values + (size_t)draft->head.row_count * WITNESS_ROW; value++) {
        uint64_t bits;
        if (value->kind == VALUE_TERM && path_pins(search->path, (Term)value->bits, &bits)) {
            draft->head.source = fingerprint_include(draft->head.source, value->bits, bits);
            *value = concrete(bits);
            draft->head.limits_scalars = true;
        }
    }
}

static void keep_literals(Draft *draft, const Search *search, size_t first_record,
                          const Witness *previous) {
    const Input *input = search->input;
    Terms *terms = input->layout->terms;
    size_t end = input->log.count;
    while (end > first_record && !record_is_condition(&input->log.items[end - 1]))
        end--;
    if (end == first_record)
        return;
    Fingerprint source = draft->head.source =
        fingerprint_append(draft->head.source, input->log.items[end - 1].serial);
    if (previous && previous->source.low == source.low && previous->source.high == source.high) {
        draft->head.literals = previous->literals;
        draft->head.literal_count = previous->literal_count;
        return;
    }
    draft->literals = xrealloc(NULL, end - first_record, sizeof(Literal));
    for (size_t at = first_record; at < end; at++) {
        if (!record_is_condition(&input->log.items[at]))
            continue;
        Pinning pinning = {search, 0};
        Term condition =
            term_substitute(terms, (Term)input->log.items[at].value, pin_variable, &pinning);
        if (term_node(terms, condition)->kind != TERM_CONSTANT)
            draft->literals[draft->head.literal_count++] = (Literal){condition, pinning.variables};
    }
}

static void copy_values(Draft *draft, const Input *input) {
    const Layout *layout = input->layout;
    size_t shape_count = layout->space->shapes.count, total = 0;
    for (size_t s = 0; s < shape_count; s++)
        total += input->met_count[s] * (layout->space->shapes.items[s].field_count + 1);
    draft->head.row_count = (uint32_t)((total + WITNESS_ROW - 1) / WITNESS_ROW);
    size_t room = (size_t)draft->head.row_count * WITNESS_ROW;
    draft->values = xrealloc(NULL, 1, room * sizeof(Value) + shape_count * sizeof(WitnessShape));
    draft->shapes = (WitnessShape *)(draft->values + room);
    uint32_t done = 0;
    for (size_t s = 0; s < shape_count; s++) {
        const InputObject *first = &layout->objects.items[layout->first_object[s]];
        uint32_t count = input->met_count[s] * (uint32_t)(first->shape->field_count + 1);
        draft->shapes[s] = (WitnessShape){input->met_count[s], first->first_slot - done};
        memcpy(draft->values + done, input->values + first->first_slot, count * sizeof(Value));
        done += count;
    }
    memset(draft->values + total, 0, (room - total) * sizeof(Value));
}

static bool can_share_row(const Draft *draft, const Witness *previous, size_t row) {
    if (!previous || row >= previous->row_count)
        return false;
    const Value *old = previous->rows[row], *values = draft->values + row * WITNESS_ROW;
    uint64_t difference = 0;
    for (size_t i = 0; i < WITNESS_ROW; i++)
        difference |= (old[i].bits ^ values[i].bits) | (uint64_t)(old[i].kind ^ values[i].kind);
    return !difference;
}

/* Copies to the free end of a block. */
static void *append(char **end, const void *bytes, size_t size) {
    void *start = memcpy(*end, bytes, size);
    *end += size;
    return start;
}

Witness *witness_new(const Search *search, bool is_exact, size_t first_record,
                     const Witness *previous) {
    assert(search->branch.is_accepted && first_record <= search->input->log.count);
    Draft draft = {.head.object_count = (uint32_t)search->input->met.count};
    copy_values(&draft, search->input);
    if (is_exact) {
        pin_values(&draft, search);
        keep_literals(&draft, search, first_record, previous);
        draft.head.limits_scalars |= draft.head.literal_count > 0;
    }
    size_t row_count = draft.head.row_count, row_size = WITNESS_ROW * sizeof(Value),
           shapes_size = search->input->layout->space->shapes.count * sizeof(WitnessShape),
           literals_size = draft.literals ? draft.head.literal_count * sizeof(Literal) : 0;
    draft.head.size = sizeof(Witness) + row_count * sizeof(Value *) + shapes_size + literals_size;
    bool *is_shared = xcalloc(row_count + 1, sizeof *is_shared);
    for (size_t row = 0; row < row_count; row++) {
        is_shared[row] = can_share_row(&draft, previous, row);
        draft.head.size += is_shared[row] ? 0 : row_size;
    }
    Witness *witness = xrealloc(NULL, 1, draft.head.size);
    *witness = draft.head;
    witness->rows = (const Value **)(witness + 1);
    char *end = (char *)(witness->rows + row_count);
    witness->shapes = append(&end, draft.shapes, shapes_size);
    for (size_t row = 0; row < row_count; row++)
        witness->rows[row] = previous && is_shared[row]
                                 ? previous->rows[row]
                                 : append(&end, draft.values + row * WITNESS_ROW, row_size);
    if (draft.literals)
        witness->literals = append(&end, draft.literals, literals_size);
    free(is_shared);
    free(draft.values);
    free(draft.literals);
    return witness;
}
