/* `i * v->width` and `hash % t->capacity` are hard for a solver, and easy for each width and each
 * capacity. So where the path and the invariants leave such a number few values, there is a path
 * for each. A fork only splits cases, so nothing is lost. */
#include "machine/run/open_operands.h"

#include "support/tuning.h"

/* Bits picked out of a symbolic word are an array too, and a short one is better forked on. */
static bool fix_short_shift(Machine *machine, Value word, Value *amount) {
    if (word.kind != VALUE_TERM || amount->kind != VALUE_TERM)
        return true;
    /* A word that a hash chose was not forked on either. */
    if (term_node(machine->terms, (Term)word.bits)->traits &
        term_node(machine->terms, (Term)amount->bits)->traits & TRAIT_HASHES)
        return true;
    uint64_t bits;
    if (concretize(machine, (Term)amount->bits, &bits)) {
        *amount = concrete(bits);
        return true;
    }
    const TermNode *asked = term_node(machine->terms, machine->event.term);
    return asked->most - asked->least >= tuning.listed_shifts;
}

/* Another tool's harness draws its sizes, as many as it likes, and bounds each. */
static bool has_few_drawn_values(Machine *machine, Term term) {
    return machine->program->conventions &&
           !(term_node(machine->terms, term)->traits & TRAIT_HASHES) &&
           (term_value(machine, term).kind == VALUE_CONCRETE ||
            !has_many_values(machine, term, tuning.listed_factors, NULL));
}

/* The shape that has the variable as a field, or NULL if it was drawn. */
static const Shape *holder_of(const Machine *machine, Term variable) {
    const Input *input = machine->options.input;
    uint32_t slot = input ? layout_variable_slot(input->layout, variable) : NO_SLOT;
    return slot == NO_SLOT
               ? NULL
               : input->layout->objects.items[input->layout->slots.items[slot].holder].shape;
}

/* Each value repeats all other forks, so those on links leave room for fewer. */
static uint64_t most_values(const Machine *machine) {
    const Input *input = machine->options.input;
    bool has_pools = input && input->layout->space->pools.count;
    return (has_pools ? tuning.dimension_values_with_pools : tuning.dimension_values) >>
           2 * machine->state.dimensions;
}

/* The one variable in `term`, if it is a *dimension*: it has few values, and there is not one like
 * it in every node. An argument that is the amount of a shift is none, but the number of a bit. */
static Term find_dimension(Machine *machine, Term term, bool is_amount) {
    MachineState *state = &machine->state;
    const TermNode *node = term_node(machine->terms, term);
    if (state->dimensions >= tuning.dimensions || node->size > tuning.small_term ||
        node->traits & TRAIT_HASHES)
        return 0;
    Term variable = term_node(machine->terms, term)->only_variable;
    if (!variable || term_value(machine, variable).kind == VALUE_CONCRETE)
        return 0;
    const Shape *holder = holder_of(machine, variable);
    uint32_t bit = 1U << term_node(machine->terms, variable)->value % 32;
    if ((holder && holder->count > 1) || (is_amount && !(holder && holder->type)) ||
        state->wide_variables & bit)
        return 0;
    if (!has_many_values(machine, variable, most_values(machine), NULL))
        return variable;
    state->wide_variables |= bit;
    return 0;
}

static bool fix_dimension(Machine *machine, Term term, bool is_amount) {
    Term dimension = find_dimension(machine, term, is_amount);
    uint64_t value;
    machine->state.dimensions += dimension != 0;
    return !dimension || concretize(machine, dimension, &value);
}

bool fix_small_operands(Machine *machine, Operator op, Value *a, Value *b) {
    const MachineOptions *options = &machine->options;
    if (b->kind != VALUE_TERM || !options->has_many_values || options->logs_reads ||
        machine->speculation)
        return true;
    if (operator_is_shift(op))
        return (op == OP_SHL || fix_short_shift(machine, *a, b)) &&
               (b->kind != VALUE_TERM || a->kind != VALUE_TERM ||
                fix_dimension(machine, (Term)b->bits, true));
    bool multiplies = op == OP_MUL && a->kind == VALUE_TERM;
    if (!multiplies && (op < OP_UDIV || op > OP_SREM))
        return true;
    Value *factors[] = {b, a};
    for (int i = 0; i <= multiplies; i++) {
        Term term = (Term)factors[i]->bits;
        if (has_few_drawn_values(machine, term))
            return require_concrete(machine, factors[i], term_node(machine->terms, term)->width);
    }
    /* `4096 / size` is a function of one number, which is soon tried on each. */
    if (a->kind != VALUE_TERM)
        return true;
    return fix_dimension(machine, (Term)b->bits, false) &&
           (!multiplies || fix_dimension(machine, (Term)a->bits, false));
}
