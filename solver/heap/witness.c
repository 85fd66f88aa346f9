#include "solver/heap/witness.h"

typedef struct {
    const Search *search;
    uint64_t variables;
} Pinning;

static Term pin_variable(void *context, Term variable) {
    Pinning *pinning = context;
    Terms *terms = pinning->search->machine->terms;
    const Fact *fact = facts_find(path_facts(pinning->search->path), variable);
    if (fact)
        return term_constant(terms, term_node(terms, variable)->width, fact->value);
    pinning->variables |= variable_bit(terms, variable);
    return variable;
}

static void keep_scalars(Witness *witness, const Search *search, size_t value_count,
                         size_t first_record) {
    const Input *input = search->input;
    Terms *terms = input->layout->terms;
    for (Value *value = witness->values; value < witness->values + value_count; value++) {
        const Fact *fact = value->kind == VALUE_TERM
                               ? facts_find(path_facts(search->path), (Term)value->bits)
                               : NULL;
        if (fact) {
            *value = concrete(fact->value);
            witness->limits_scalars = true;
        }
    }
    for (size_t at = first_record; at < input->log.count; at++) {
        if (!record_is_condition(&input->log.items[at]))
            continue;
        Pinning pinning = {search, 0};
        Term condition =
            term_substitute(terms, (Term)input->log.items[at].value, pin_variable, &pinning);
        if (term_node(terms, condition)->kind != TERM_CONSTANT) {
            witness->literals[witness->literal_count++] = (Literal){condition, pinning.variables};
            witness->limits_scalars = true;
        }
    }
}

Witness *witness_new(const Search *search, bool is_exact, size_t first_record) {
    assert(search->is_accepted && first_record <= search->input->log.count);
    const Input *input = search->input;
    const Layout *layout = input->layout;
    size_t shape_count = layout->space->shapes.count, value_count = 0, literal_count = 0;
    for (size_t s = 0; s < shape_count; s++)
        value_count += input->met_count[s] * (layout->space->shapes.items[s].field_count + 1);
    for (size_t at = first_record; is_exact && at < input->log.count; at++)
        literal_count += record_is_condition(&input->log.items[at]);
    size_t size = sizeof(Witness) + shape_count * sizeof(WitnessShape) +
                  value_count * sizeof(Value) + literal_count * sizeof(Literal);
    Witness *witness = xrealloc(NULL, 1, size);
    *witness = (Witness){.size = size,
                         .shapes = (WitnessShape *)(witness + 1),
                         .object_count = (uint32_t)input->met.count};
    witness->values = (Value *)(witness->shapes + shape_count);
    witness->literals = (Literal *)(witness->values + value_count);
    uint32_t done = 0;
    for (size_t s = 0; s < shape_count; s++) {
        const InputObject *first = &layout->objects.items[layout->first_object[s]];
        uint32_t count = input->met_count[s] * (uint32_t)(first->shape->field_count + 1);
        witness->shapes[s] = (WitnessShape){input->met_count[s], first->first_slot - done};
        memcpy(witness->values + done, input->values + first->first_slot, count * sizeof(Value));
        done += count;
    }
    if (is_exact)
        keep_scalars(witness, search, value_count, first_record);
    return witness;
}
